import type { Cause } from "./printed-failure.js";
import type { RunOutcome } from "./run-outcome.js";

export type Failover = "off" | "safe-only" | "always";

/** How one member's run went. */
export interface Result extends RunOutcome {
  code: number;
  isHeadless: boolean;
  timedOut: boolean;
  /** fleet itself got a signal. */
  wasSignalled: boolean;
  /** The failure that its output tells of. */
  printed: Cause | undefined;
}

export interface Situation {
  failover: Failover;
  retriesLeft: number;
  canReplayInput: boolean;
  hasAllHooks(): boolean;
}

/** 128 plus a signal, whether the agent died of it or caught it and left. */
const isSignalCode = (code: number): boolean => code > 128 && code < 160;

/** The failure that another member might not have had. */
export function causeOf({ outcome, code, timedOut, printed }: Result): Cause | undefined {
  if (timedOut) return "timeout";
  if (outcome === "done" || outcome === "interrupted") return undefined;
  return outcome ?? (code === 0 ? undefined : printed);
}

function doubtAboutTools({ tools }: Result, { hasAllHooks }: Situation): string | undefined {
  const unknown = "so fleet can't tell whether a tool started";
  if (tools === "started") return "a tool had already started, and its work could be done twice";
  if (tools === "unreported") return `no hook reported this run, ${unknown} (see \`fleet hooks status\`)`;
  if (tools === "gap") return `a hook's input was unreadable, ${unknown} (see \`fleet doctor\`)`;
  return hasAllHooks() ? undefined : `some hooks are missing, ${unknown} (see \`fleet hooks status\`)`;
}

/** Why a failed run is not tried again. Undefined if it may be. */
export function whyNotRetry(result: Result, situation: Situation): string | undefined {
  if (result.wasSignalled || (isSignalCode(result.code) && !result.timedOut)) return "it was stopped by a signal";
  // In an interactive agent Ctrl-C is an ordinary key, and ends the agent with code 0, as its quit command does.
  if (!result.isHeadless && result.code === 0) return "you ended the session";
  if (situation.failover === "off") return "failover is off";
  if (situation.retriesLeft <= 0) return "--max-retry allows no more";
  if (!situation.canReplayInput) return "its input was too long to keep";
  const doubt = situation.failover === "safe-only" && doubtAboutTools(result, situation);
  return doubt ? `${doubt}. \`--failover always\` retries even so` : undefined;
}
