import type { Reason, ToolCall, Turn } from "@fleet/protocol";
import { noteTouched } from "./files.js";
import {
  appended,
  isTurnOpen,
  type PendingRequest,
  type RunningCall,
  type SessionRecord,
  type Step,
} from "./record.js";

const MOST_TURNS = 10;
const MOST_CALLS = 40;
const MOST_ENDED_SUBAGENTS = 20;
/** Earlier turns keep fewer, since a thousand sessions must fit in memory. */
const MOST_EARLIER_CALLS = 10;

/** The main agent has begun something. */
export function noteWork(session: SessionRecord, at: number): void {
  session.lastWorkAt = Math.max(session.lastWorkAt, at);
  session.busyAt = Math.max(session.busyAt, at);
  session.hasStopped = false;
  session.isStopUnconfirmed = false;
}

export function amendTurn(session: SessionRecord, change: Partial<Turn>): void {
  const turn = session.turns.at(-1);
  if (turn) session.turns = session.turns.with(-1, { ...turn, ...change });
}

export const noteMessage: Step = (session, { last_assistant_message: message, question = null, message_at }) => {
  const isOfEarlierTurn = message_at !== undefined && message_at <= (session.turns.at(-2)?.endedAt ?? 0);
  if (!message || isOfEarlierTurn) return;
  Object.assign(session, { lastMessage: message, question });
  amendTurn(session, { message });
};

export function logCall(session: SessionRecord, call: ToolCall): void {
  const turn = session.turns.at(-1);
  if (turn) amendTurn(session, { calls: appended(turn.calls, call, MOST_CALLS), callCount: turn.callCount + 1 });
}

export const toToolCall = ({ seq: _, asks: __, detail: ___, paths: ____, ...call }: RunningCall): ToolCall => call;

/** The call, with the time that these requests have held it up until `at`. */
function withWait(call: RunningCall, closed: readonly PendingRequest[], at: number): RunningCall {
  const since = Math.min(at, ...closed.flatMap((request) => (request.call === call.seq ? request.since : [])));
  return since < at ? { ...call, waited: (call.waited ?? 0) + at - since } : call;
}

/** Notes the wait of the calls that go on, now that their requests have closed. */
export function noteWaits(session: SessionRecord, before: readonly PendingRequest[], at: number): void {
  const closed = before.filter(({ call }) => call !== null && !session.requests.some((open) => open.call === call));
  if (closed.length > 0) session.running = session.running.map((call) => withWait(call, closed, at));
}

/** Ends the matching calls, and with them the requests that were about them. */
export function endCalls(
  session: SessionRecord,
  at: number,
  result: string,
  matches: (call: RunningCall) => boolean,
): void {
  const ended = session.running.filter(matches);
  if (ended.length === 0) return;
  session.running = session.running.filter((call) => !ended.includes(call));
  for (const call of ended)
    logCall(session, { ...toToolCall(withWait(call, session.requests, at)), endedAt: at, result });
  session.requests = session.requests.filter((request) => !ended.some((call) => call.seq === request.call));
  if (result === "ok")
    noteTouched(
      session,
      ended.flatMap(({ paths }) => paths),
    );
}

/** Ends the calls that one agent had begun by `at`, and the requests that held them up. Those of other agents stay. */
export function settleCalls(session: SessionRecord, agentId: string | null, at: number): void {
  endCalls(session, at, "unfinished", (call) => call.agentId === agentId && call.startedAt <= at);
  session.requests = session.requests.filter(
    (request) => request.agentId !== agentId || request.since > at || request.outlastsTurn || request.outlastsCall,
  );
}

/** The same for an agent that has stopped, whose other requests end too. */
export function settleAgent(session: SessionRecord, agentId: string | null, at: number): void {
  settleCalls(session, agentId, at);
  const left = session.requests.filter(
    (request) => request.outlastsCall && request.agentId === agentId && request.since <= at,
  );
  session.requests = session.requests.filter((request) => !left.includes(request));
  session.unanswered = left.find(({ kind }) => kind === "question")?.summary ?? session.unanswered;
}

export function endSubagent(session: SessionRecord, id: string, at: number): void {
  settleAgent(session, id, Math.max(at, session.updatedAt));
  session.subagents = session.subagents.filter((subagent) => subagent.id !== id);
  const others = session.endedSubagents.filter((ended) => ended.id !== id);
  session.endedSubagents = appended(others, { id, at }, MOST_ENDED_SUBAGENTS);
}

export function closeTurn(session: SessionRecord, at: number, outcome: Reason): void {
  settleAgent(session, null, at);
  amendTurn(session, { endedAt: at, outcome });
  session.outcome = outcome;
  session.turnEdgeAt = Math.max(session.turnEdgeAt, at);
  session.inferred = false;
  session.hasStopped = false;
  session.isStopUnconfirmed = false;
  // The user who interrupted has already seen the session. A helper's result goes to the agent that ran it.
  session.seen = outcome === "interrupted" || (session.parent !== null && session.headless);
}

export function openTurn(session: SessionRecord, at: number, id: string | null): void {
  if (isTurnOpen(session)) closeTurn(session, at, session.hasStopped ? "done" : "interrupted");
  settleAgent(session, null, at);
  session.requests = session.requests.filter((request) => !request.outlastsTurn);
  const earlier = session.turns.at(-1);
  if (earlier) amendTurn(session, { calls: earlier.calls.slice(-MOST_EARLIER_CALLS) });
  const turn = {
    id,
    prompt: null,
    startedAt: at,
    endedAt: null,
    outcome: null,
    message: null,
    calls: [],
    callCount: 0,
  };
  session.turns = appended(session.turns, turn, MOST_TURNS);
  session.turnCount += 1;
  session.lastMessage = null;
  session.unanswered = null;
  session.changes = null;
  session.turnEdgeAt = at;
  session.inferred = false;
  session.seen = true;
  noteWork(session, at);
}

/** Ends the turn and all work of every agent in it. */
export function endAllWork(session: SessionRecord, at: number, outcome: Reason): void {
  for (const { id } of session.subagents) endSubagent(session, id, at);
  endCalls(session, at, "unfinished", () => true);
  session.requests = [];
  if (isTurnOpen(session)) closeTurn(session, at, outcome);
}
