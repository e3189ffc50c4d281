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
  const from = firedAt - lateMs - STARTS_BEFORE_MS - processes.startPrecision;
  const ofEvent = [...children].filter(({ startedAt }) => startedAt >= from && startedAt <= firedAt + STARTS_AFTER_MS);
  // A child that has yet to run its program has its parent's arguments or none, and may become fleet's own next hook.
  const undecided = ["", ofEvent.length > 0 && processes.read(hookParent ?? 0)?.argv.join(" ")];
  return ofEvent.some((child) => !isFleets(child) && !undecided.includes(child.argv.join(" ")));
}
