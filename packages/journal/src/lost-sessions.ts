import type { JournalEntry } from "@fleet/protocol";
import type { SessionRecord } from "@fleet/state";
import type { FleetPaths } from "@fleet/system";
import { entriesWith } from "./journal/segments.js";
import { foldPastSessions } from "./past-sessions.js";
import { shutdownCheck } from "./shutdowns.js";

const KEPT_MS = 14 * 24 * 3_600_000;
/** Ends that are this near to each other belong to one loss. */
const ONE_LOSS_MS = 60_000;
const ENDS = ['"event":"SessionEnd"', '"event":"ProcessExit"'];

/** A session in which nothing was said can't be resumed. One that fleet resumed is known to have a conversation. */
const hasConversation = ({ id, turnCount, env }: SessionRecord): boolean => turnCount > 0 || env.FLEET_LAUNCH_ID === id;

/**
 * The sessions at a terminal that ended when their machine or tmux server last went down, and have not run since.
 * With `noticedAfter`, none unless the journal has heard of that loss after that time.
 */
export async function lostSessions(paths: FleetPaths, noticedAfter = 0): Promise<SessionRecord[]> {
  const isInShutdown = shutdownCheck(paths);
  const since = Math.max(noticedAfter, Date.now() - KEPT_MS);
  const ends: JournalEntry[] = [];
  for await (const end of entriesWith(paths, ENDS, since))
    if (end.at > since && (end.lost || isInShutdown(end.timestamp))) ends.push(end);
  if (ends.length === 0) return [];
  if (noticedAfter > 0) return lostSessions(paths);

  // An end lies between its `timestamp` and its `at`. One that was noticed before a later one can have come is earlier.
  const latest = Math.max(...ends.map(({ timestamp }) => timestamp));
  const ids = new Set(ends.filter(({ at }) => at > latest - ONE_LOSS_MS).map(({ session_id }) => session_id));
  return (await foldPastSessions(paths, ...ids)).filter(
    (session) =>
      ids.has(session.sessionId) &&
      session.end !== null &&
      (session.isLost || isInShutdown(session.end.at)) &&
      !session.headless &&
      session.parent === null &&
      session.host === null &&
      hasConversation(session),
  );
}
