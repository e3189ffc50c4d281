import type { ProcessInfo, ProcessInspector } from "@fleet/system";

/** An agent starts an event's hooks together, or each as the one before it ends. */
const [STARTS_BEFORE_MS, STARTS_AFTER_MS] = [100, 300];

const isFleets = ({ argv }: ProcessInfo): boolean => argv.some((word) => /\/hooks\/(hook\b|clients\/)/.test(word));

/**
 * Whether a hook other than fleet's still runs for the event that `hookParent` fired at `firedAt`. That time may be late
 * by `lateMs`.
 */
export function otherHooksRun(
  processes: ProcessInspector,
  hookParent: number | null,
  firedAt: number,
  lateMs = 0,
): boolean {
  const children = hookParent ? processes.readAll(processes.childrenOf(hookParent)).values() : [];
  return [...children].some(
    (child) =>
      child.startedAt >= firedAt - lateMs - STARTS_BEFORE_MS - processes.startPrecision &&
      child.startedAt <= firedAt + STARTS_AFTER_MS &&
      !isFleets(child),
  );
}
