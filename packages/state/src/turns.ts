import type { JournalEntry, Reason } from "@fleet/protocol";
import { classifyEnd, continuesTurn, isLate } from "./ordering.js";
import { isOtherProcess } from "./other-processes.js";
import { FAILURES, isTurnOpen, MOST_AT_ONCE, type SessionRecord, type Step } from "./record.js";
import { noteArrival } from "./sent-prompts.js";
import { amendTurn, closeTurn, endSubagent, noteMessage, noteWork, openTurn, settleAgent } from "./turn-log.js";
import { subagentStopped } from "./work.js";

export const prompted: Step = (session, entry) => {
  const { timestamp: at, prompt, turn_id } = entry;
  if (entry.agent_id !== null) return;
  const joinsTurn = (noteArrival(session, entry) || entry.joins_turn) && isTurnOpen(session);
  if (session.end || isLate(session, at)) {
    // A late prompt changes no state. It can only fill in the latest turn's missing prompt text.
    const turn = session.turns.at(-1);
    const isOfEarlierTurn = at < (session.turns.at(-2)?.endedAt ?? 0) || (turn_id !== null && turn_id !== turn?.id);
    if (turn?.prompt !== null || isOfEarlierTurn) return;
  } else if (joinsTurn || continuesTurn(session, entry)) {
    if (session.inferred || prompt === null) session.turnEdgeAt = at;
    session.inferred = false;
    noteWork(session, at);
  } else openTurn(session, at, turn_id);
  const turn = session.turns.at(-1);
  amendTurn(session, { id: turn_id ?? turn?.id ?? null, prompt: turn?.prompt ?? prompt });
  session.prompt = prompt ?? session.prompt;
};

/** A subagent that runs inside one of the main agent's calls dies with that call. Those in the background go on. */
function endSubagentsOfTurn(session: SessionRecord, entry: JournalEntry): void {
  const { subagents: alive, subagents_partial: isPartial, timestamp: at } = entry;
  const isInsideCall = (startedAt: number): boolean =>
    session.running.some((call) => call.agentId === null && call.startedAt <= startedAt);
  for (const { id, startedAt, isListed } of session.subagents) {
    const isOver = alive && (isListed || !isPartial) ? !alive.includes(id) : isInsideCall(startedAt);
    if (startedAt <= at && isOver && !isOtherProcess(id)) endSubagent(session, id, at);
  }
  const known = new Set([...session.subagents, ...session.endedSubagents].map(({ id }) => id));
  const unannounced = alive?.filter((id) => !known.has(id)).map((id) => ({ id, startedAt: at, isListed: true })) ?? [];
  session.subagents = [...session.subagents, ...unannounced].slice(-MOST_AT_ONCE);
  if (alive?.length) session.busyAt = Math.max(session.busyAt, at);
}

function endTurn(session: SessionRecord, entry: JournalEntry, outcome: Reason): void {
  const at = entry.timestamp;
  if (!session.end) endSubagentsOfTurn(session, entry);
  session.background = entry.background ?? session.background;
  if (outcome === "done" && !session.end && (session.subagents.length > 0 || entry.unconfirmed)) {
    settleAgent(session, null, at);
    const isStopUnconfirmed = session.subagents.length === 0;
    Object.assign(session, { hasStopped: true, isStopUnconfirmed, inferred: false, turnEdgeAt: at, lastWorkAt: at });
  } else closeTurn(session, at, outcome);
}

/** Corrects the outcome of a turn whose end was inferred. The inferred end has already closed all its work. */
function correctEnd(session: SessionRecord, { timestamp: at, via }: JournalEntry, outcome: Reason): void {
  const wasSeen = session.seen && session.outcome === outcome;
  closeTurn(session, at, outcome);
  session.seen ||= wasSeen;
  if (session.end?.cause === "crash") session.end = { ...session.end, cause: "exited" };
  // This hook is older than the inferred end, so a later hook may still correct the outcome again.
  if (via === "hook" && at < session.turnEdgeAt) Object.assign(session, { inferred: true, lastWorkAt: at });
}

const turnEnded =
  (outcomeOf: (entry: JournalEntry) => Reason): Step =>
  (session, entry) => {
    if (entry.agent_id !== null) return subagentStopped(session, entry);
    const { timestamp: at, last_assistant_message: message } = entry;
    const outcome = outcomeOf(entry);
    const place = classifyEnd(session, entry);
    if (place === "late" || (place === "repeats" && at < session.turnEdgeAt)) return;
    if (place === "unannounced") openTurn(session, at, entry.turn_id);
    if (outcome === "done") noteMessage(session, entry);
    if (place === "repeats") {
      // It may be the end of a short turn whose start is still on its way.
      if (entry.via === "hook") session.turnEdgeAt = at;
      return;
    }
    // A transcript tells of each stop, also of one from which the agent goes straight on.
    if (session.isStopUnconfirmed && entry.via === "transcript" && outcome === "done") return;
    // A prompt that was typed ahead runs under an id that only its end tells.
    if (place === "ends" && entry.turn_id !== null) amendTurn(session, { id: entry.turn_id });
    if (entry.event === "StopFailure") session.error = entry.message ?? message;
    (place === "corrects" ? correctEnd : endTurn)(session, entry, outcome);
  };

export const stopped = turnEnded(() => "done");
export const interrupted = turnEnded(() => "interrupted");
export const failed = turnEnded(({ reason }) => FAILURES.find((known) => known === reason) ?? "api");

export const stopConfirmed: Step = (session, { timestamp: at }) => {
  if (!session.isStopUnconfirmed || at < session.turnEdgeAt) return;
  session.isStopUnconfirmed = false;
  // Dated at the stop, so that a prompt whose hook is still on its way is not late.
  if (session.subagents.length === 0) closeTurn(session, session.turnEdgeAt, "done");
};
