import type { JournalEntry, ToolCall } from "@fleet/protocol";
import { pathsOf } from "./files.js";
import { DUPLICATE_HOOK_MS, endedCallOf, isKnownCall, isLate } from "./ordering.js";
import {
  appended,
  isCallOf,
  isTurnOpen,
  MOST_AT_ONCE,
  type RunningCall,
  type SessionRecord,
  type Step,
  summaryOf,
} from "./record.js";
import { amendTurn, closeTurn, endCalls, endSubagent, logCall, noteWork, openTurn, settleCalls } from "./turn-log.js";

function admitSubagent(session: SessionRecord, id: string, at: number): boolean {
  if (session.subagents.some((subagent) => subagent.id === id)) return true;
  if (isLate(session, at) || session.endedSubagents.some((ended) => ended.id === id && ended.at > at)) return false;
  session.subagents = appended(session.subagents, { id, startedAt: at }, MOST_AT_ONCE);
  return true;
}

/** Notes that an agent has begun something, opening a turn if need be. False when the event is late. */
export function admitWork(session: SessionRecord, entry: JournalEntry): boolean {
  const { agent_id: agentId, timestamp: at } = entry;
  if (session.end) return false;
  if (agentId !== null) {
    if (!admitSubagent(session, agentId, at)) return false;
    session.busyAt = Math.max(session.busyAt, at);
    return true;
  }
  if (isLate(session, at)) return false;
  if (!isTurnOpen(session)) openTurn(session, at, entry.turn_id);
  if (entry.via === "hook") session.inferred = false;
  noteWork(session, at);
  return true;
}

const callFrom = (entry: JournalEntry): ToolCall => ({
  id: entry.tool_use_id,
  agentId: entry.agent_id,
  name: entry.tool_name ?? "tool",
  summary: summaryOf(entry),
  startedAt: entry.timestamp,
  endedAt: null,
  result: "running",
});

/** A request with no known call is closed as soon as its agent starts or ends any call. */
function dropUnpairedRequests(session: SessionRecord, { agent_id, timestamp }: JournalEntry): void {
  session.requests = session.requests.filter(
    (request) =>
      request.call !== null || request.outlastsCall || request.agentId !== agent_id || request.since > timestamp,
  );
}

export const toolStarted: Step = (session, entry) => {
  if (isKnownCall(session, entry) || !admitWork(session, entry)) return;
  // Some agents say nothing when the user refuses a call. If the same call comes again, the first one is over.
  const wasAskedAbout = ({ seq }: RunningCall): boolean =>
    session.requests.some(({ call, since }) => call === seq && since < entry.timestamp);
  endCalls(session, entry.timestamp, "unfinished", (call) => isCallOf(call, entry) && wasAskedAbout(call));
  dropUnpairedRequests(session, entry);
  // Take the detail only from a hook, so that a socket report can't add text to a hook's request.
  const told = entry.via === "hook" ? entry.detail : null;
  const detail = told && { ...told, cwd: told.cwd ?? entry.cwd ?? undefined };
  const call = { ...callFrom(entry), seq: entry.seq, asks: entry.request_kind, detail, paths: pathsOf(entry) };
  // If evidence showed a dialog before this call's event arrived, link that request to the call.
  session.requests = session.requests.map((request) =>
    request.inferred && request.call === null
      ? { ...request, call: call.seq, agentId: call.agentId, summary: call.summary, kind: call.asks ?? request.kind }
      : request,
  );
  session.running = appended(session.running, call, MOST_AT_ONCE);
};

export const toolEnded: Step = (session, entry) => {
  const at = entry.timestamp;
  const result = entry.failed ? "failed" : "ok";
  const running = session.running.find((call) => isCallOf(call, entry) && call.startedAt <= at);
  // claude-code-fleet's client may report beside fleet's own hooks, and gives no ids.
  if (session.hooked && entry.via === "socket" && entry.tool_use_id === null && running?.id !== null) return;
  dropUnpairedRequests(session, entry);
  if (running) return endCalls(session, at, result, (call) => call === running);

  const hasId = entry.tool_use_id !== null;
  const logged = endedCallOf(
    session,
    entry,
    hasId ? Number.POSITIVE_INFINITY : session.reportsStarts ? DUPLICATE_HOOK_MS : 0,
  );
  const calls = session.turns.at(-1)?.calls ?? [];
  if (logged) return amendTurn(session, { calls: calls.map((call) => (call === logged ? { ...call, result } : call)) });
  // A call's end opens no turn, unless this session never reports when work starts.
  if (!session.reportsStarts && entry.agent_id === null && at > session.turnEdgeAt) admitWork(session, entry);
  if (entry.tool_name !== null && at >= (session.turns.at(-1)?.startedAt ?? 0))
    logCall(session, { ...callFrom(entry), endedAt: at, result });
};

/** An agent that asks its model is at work, whoever began the turn. */
export const toolsSettled: Step = (session, entry) => {
  settleCalls(session, entry.agent_id, entry.timestamp);
  if (!entry.resumes || entry.agent_id !== null || !admitWork(session, entry)) return;
  if (entry.turn_id !== null) amendTurn(session, { id: entry.turn_id });
};

export const subagentStarted: Step = (session, entry) => void (entry.agent_id !== null && admitWork(session, entry));

export const subagentStopped: Step = (session, { agent_id: id, timestamp: at, resumes }) => {
  if (id === null) return;
  const subagent = session.subagents.find((known) => known.id === id);
  if (subagent && subagent.startedAt > at) return;
  endSubagent(session, id, at);
  const wasLast = subagent && session.hasStopped && session.subagents.length === 0;
  // The turn is done unless the parent will resume. It won't if it has stopped again since this event.
  if (wasLast && !session.isStopUnconfirmed && (!resumes || at < session.turnEdgeAt))
    closeTurn(session, Math.max(at, session.turnEdgeAt), "done");
};
