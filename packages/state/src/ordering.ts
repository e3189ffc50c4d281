// Events arrive late, twice and out of order: hooks run concurrently, a hook may be installed twice, and evidence
// repeats what a hook has reported. These rules place an event in time. They never modify a record.

import type { JournalEntry, ToolCall, Turn } from "@fleet/protocol";
import { isCallOf, isTurnOpen, type SessionRecord } from "./record.js";
import { shiftTimes } from "./times.js";

/** Two installs of one hook report the same event within this time. */
export const DUPLICATE_HOOK_MS = 100;
/** Within this time, a start or an end with no turn id is the same one again, from a second hook or a second source. */
const SAME_TURN_EDGE_MS = 2000;
/** An agent's notice of an open dialog may have been on its way for this long when the user answered. */
export const NOTICE_DELAY_MS = 2000;
const CLOCK_SLACK_MS = 1000;

/** After the clock is set back, all that follows would look late. So the session's own times are moved back too. */
export function afterClockChange(session: SessionRecord, entry: JournalEntry): SessionRecord {
  if (entry.at > session.updatedAt - CLOCK_SLACK_MS) return session;
  return shiftTimes(session, entry.timestamp - session.updatedAt - 1);
}

/**
 * Whether something that began at `at` belongs to an earlier turn. A turn opened from evidence may have begun earlier
 * than recorded, so in that case the previous turn's end is the boundary.
 */
export function isLate(session: SessionRecord, at: number): boolean {
  const hasRoughStart = session.inferred && isTurnOpen(session);
  return at < (hasRoughStart ? (session.turns.at(-2)?.endedAt ?? 0) : session.turnEdgeAt);
}

/** Whether a prompt goes on with the open turn, rather than starting another. */
export function continuesTurn(session: SessionRecord, entry: JournalEntry): boolean {
  const turn = session.turns.at(-1);
  if (!turn || turn.endedAt !== null) return false;
  // An agent prompts itself when its subagents are done. A prompt typed in mid-turn has the running turn's id.
  if (session.inferred || entry.prompt === null) return true;
  if (entry.turn_id !== null) return entry.turn_id === turn.id;
  return entry.prompt === turn.prompt && entry.timestamp - turn.startedAt < SAME_TURN_EDGE_MS;
}

/** Two sources may cut a long message at different places. */
const isSameText = (a: string, b: string): boolean => a.slice(0, 400) === b.slice(0, 400);

/** Whether this event repeats the end that the turn already has. */
function isEndOf(turn: Turn, entry: JournalEntry): boolean {
  const { timestamp: at, turn_id: id, last_assistant_message: message, via } = entry;
  // A turn whose stop was blocked ends again under the same id, with other words.
  if (message && turn.message && !isSameText(message, turn.message) && via === "hook") return false;
  if (id !== null && turn.id !== null) return id === turn.id;
  return (
    at - (turn.endedAt ?? 0) < SAME_TURN_EDGE_MS && (!message || !turn.message || isSameText(message, turn.message))
  );
}

function isEndOfEarlierTurn(session: SessionRecord, entry: JournalEntry): boolean {
  const { timestamp: at, turn_id: id } = entry;
  const [previous, latest] = [session.turns.at(-2), session.turns.at(-1)];
  if (at < session.lastWorkAt) return true;
  // A turn with no id was opened by evidence, and may be the previous turn going on. A hook's end then applies to it.
  if (latest?.id === null && entry.via === "hook") return false;
  if (id !== null) return id !== latest?.id && session.turns.some((earlier) => earlier.id === id);
  // claude-code-fleet's client is slow, so its report of an end can come after a queued prompt has begun the next turn.
  return session.hooked && entry.via === "socket" && previous !== undefined && isEndOf(previous, entry);
}

/**
 * How the end of a turn relates to the latest turn.
 * - `ends`: it ends that turn.
 * - `corrects`: that turn's end was inferred from evidence, and this tells how it really went.
 * - `repeats`: it is that turn's end again.
 * - `late`: it belongs to an earlier turn.
 * - `unannounced`: it ends a new turn, whose start was never heard of.
 */
export function classifyEnd(
  session: SessionRecord,
  entry: JournalEntry,
): "ends" | "corrects" | "repeats" | "late" | "unannounced" {
  const at = entry.timestamp;
  const turn = session.turns.at(-1);
  if (!turn) return "unannounced";
  if (isEndOfEarlierTurn(session, entry)) return "late";
  if (turn.endedAt === null) {
    const repeatsPause = at === session.turnEdgeAt && session.hasStopped && session.subagents.length === 0;
    return at < session.turnEdgeAt || repeatsPause ? "late" : "ends";
  }
  const asSameEnd = session.inferred ? "corrects" : "repeats";
  // A transcript also records compactions and rewinds as ends, so it can't prove a turn that had no start.
  if (entry.via === "transcript") return isEndOf(turn, entry) ? asSameEnd : "late";
  const failsAfterSuccess = !session.inferred && turn.outcome === "done" && entry.event !== "Stop";
  const isNewEnd = failsAfterSuccess || !isEndOf(turn, entry);
  return isNewEnd && at >= session.turnEdgeAt && !session.end ? "unannounced" : asSameEnd;
}

/** This event's call, if it ended at most `slack` before the event. A subagent's call may be in an earlier turn. */
export function endedCallOf(session: SessionRecord, entry: JournalEntry, slack = 0): ToolCall | undefined {
  const { turns } = session;
  const calls = entry.agent_id === null ? turns.at(-1)?.calls : turns.flatMap((turn) => turn.calls);
  return calls?.findLast((call) => isCallOf(call, entry) && (call.endedAt ?? 0) + slack >= entry.timestamp);
}

/** Whether this event starts a call that is already running or has already ended. */
export function isKnownCall(session: SessionRecord, entry: JournalEntry): boolean {
  const isRunning = session.running.some(
    (call) =>
      isCallOf(call, entry) && (call.id !== null || Math.abs(call.startedAt - entry.timestamp) < DUPLICATE_HOOK_MS),
  );
  return isRunning || endedCallOf(session, entry, entry.tool_use_id === null ? -1 : 0) !== undefined;
}

export const lastAnsweredAt = (session: SessionRecord): number => Math.max(0, ...session.answered.map(({ at }) => at));

/** Whether a request was answered, or its call ended, before the request's own event arrived. */
export function isAnsweredAlready(session: SessionRecord, entry: JournalEntry, summary: string): boolean {
  const wasAnswered = session.answered.some(
    (past) => (past.summary ?? summary) === summary && past.at > entry.timestamp,
  );
  return wasAnswered || endedCallOf(session, entry, -1) !== undefined;
}

/** Whether a request with no id has the same timestamp as an open one, which makes it a duplicate. */
export const isDuplicateRequest = ({ requests }: SessionRecord, { request_id, timestamp }: JournalEntry): boolean =>
  request_id === null && requests.some(({ since, inferred }) => !inferred && since === timestamp);

/** For a dialog that opens after a turn: whether it is about the latest turn, which must not have failed. */
export function followsLatestTurn({ turns, end }: SessionRecord, at: number): boolean {
  const turn = turns.at(-1);
  return !end && turn !== undefined && turn.startedAt <= at && (turn.outcome ?? "done") === "done";
}
