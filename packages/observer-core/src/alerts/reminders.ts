import type { SessionRecord } from "@fleet/state";

/** A reminder that would be later than this fell due while the machine slept. */
const LATE_MS = 10_000;

/**
 * The sessions whose oldest request turned `delay` old between two looks. Only the clock is remembered, so a restart
 * neither repeats a reminder nor makes up for those that it missed.
 */
export function dueReminders(
  sessions: Iterable<SessionRecord>,
  { delay, lastLook, now }: { delay: number; lastLook: number; now: number },
): { id: string; key: string }[] {
  if (delay === 0) return [];
  const isDue = (at: number): boolean => at > Math.max(lastLook, now - LATE_MS) && at <= now;
  return [...sessions].flatMap(({ id, requests: [oldest] }) =>
    oldest && isDue(oldest.since + delay) ? [{ id, key: oldest.firstId }] : [],
  );
}
