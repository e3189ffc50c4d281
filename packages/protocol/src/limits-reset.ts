import type { Session } from "./session.js";
import type { LimitReading } from "./usage.js";

/** From this share on, a context or a rate limit calls for action. */
export const NEARLY_FULL_PERCENT = 90;

/** For a session that has failed on a limit: when the last window that is used up resets, if its agent has said. */
export function resetOf(
  { reason, limits }: Pick<Session, "reason"> & { limits?: LimitReading | null },
  now: number,
): number | undefined {
  const usedUp = reason === "rate_limit" ? (limits?.windows.filter(({ usedPercent }) => usedPercent >= 100) ?? []) : [];
  const latest = Math.max(...usedUp.map(({ resetsAt }) => resetsAt ?? 0));
  return latest > now ? latest : undefined;
}
