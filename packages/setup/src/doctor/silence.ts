import type { Adapter, Silence, SilentProcess } from "@fleet/adapters";
import type { Session } from "@fleet/protocol";
import { changedAt, readJson, systemProcesses } from "@fleet/system";
import type { SetupContext } from "../hooks/site.js";
import type { HookStatus } from "../hooks/status.js";
import type { Problem } from "./finding.js";

/** By then a new process is past its own start, and usually past a login too. */
const STARTS_WITHIN_MS = 20_000;
/** A turn's first hook has arrived by then. */
const HOOK_ARRIVES_MS = 3000;

export interface SilentAgent extends Problem {
  /** It only has to be started again. */
  predatesHooks: boolean;
}

/** Whether a prompt was logged that no session of this agent has reported. */
function hasLoggedPrompt(silence: Silence, process: SilentProcess, startedAt: number, others: Session[]): boolean {
  const log = silence.promptLog?.(process, { json: readJson, changedAt, opened: () => [] });
  const at = (log && changedAt(log)) || 0;
  const isReported = others.some(({ unreported, updatedAt }) => !unreported && updatedAt > at - HOOK_ARRIVES_MS);
  return at > startedAt && Date.now() - at > HOOK_ARRIVES_MS && !isReported;
}

function explain(
  context: SetupContext,
  adapter: Adapter,
  file: string,
  session: Session,
  all: Session[],
): SilentAgent | undefined {
  const info = systemProcesses.read(session.pid ?? 0);
  if (!info) return undefined;
  const { pid, argv, startedAt } = info;
  const place = { home: context.place.home, env: systemProcesses.variables(pid, adapter.variables ?? []) };
  const process = { pid, argv, place, inbox: context.paths.inbox };
  const { silence = {} } = adapter;
  const cause = silence.cause?.(process);
  if (cause) return { ...cause, predatesHooks: false };
  const isDue =
    (session.turnStartedAt !== null && Date.now() - session.turnStartedAt > HOOK_ARRIVES_MS) ||
    (silence.reportsAtStart && session.state !== "waiting" && Date.now() - startedAt > STARTS_WITHIN_MS) ||
    hasLoggedPrompt(silence, process, startedAt, all);
  if (!isDue) return undefined;
  const predatesHooks = startedAt < (changedAt(file) ?? 0);
  const otherwise =
    silence.remedy?.(process) ??
    `A sandbox or a policy may block its hooks. They must be able to write to ${process.inbox}.`;
  const isOtherFolder =
    adapter.hooks?.file(place) !== file && changedAt(adapter.hooks?.file(place) ?? "") === undefined;
  const remedy = isOtherFolder
    ? `Run \`fleet hooks install\` with its ${Object.keys(place.env).join(" and ") || "variables"}.`
    : predatesHooks
      ? "It is older than its hooks, so start it again."
      : otherwise;
  return { problem: `${session.name} sends no events`, remedy, predatesHooks: predatesHooks && !isOtherFolder };
}

/** The first session of a connected agent that should have sent an event by now. A test event can't show that. */
export function findSilentAgent(
  context: SetupContext,
  { tool, file }: HookStatus,
  sessions: readonly Session[],
): SilentAgent | undefined {
  const adapter = context.runtime.adapters.find(({ name }) => name === tool);
  const own = sessions.filter((session) => session.tool === tool && session.host === null);
  for (const session of own) {
    const silent = adapter && session.unreported && explain(context, adapter, file, session, own);
    if (silent) return silent;
  }
}
