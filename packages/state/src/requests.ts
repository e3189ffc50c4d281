import type { JournalEntry, RequestKind } from "@fleet/protocol";
import { requestKindOf } from "@fleet/protocol/internal";
import {
  followsLatestTurn,
  isAnsweredAlready,
  isDuplicateRequest,
  isLate,
  lastAnsweredAt,
  NOTICE_DELAY_MS,
} from "./ordering.js";
import { appended, isCallOf, type PendingRequest, type RunningCall, type SessionRecord, type Step } from "./record.js";
import { subjectOf } from "./request-subject.js";
import { endCalls } from "./turn-log.js";
import { admitWork } from "./work.js";

const MOST_PENDING = 50;
const MOST_ANSWERED = 8;

/** Requests rarely carry their call's id, and some don't name their subagent. */
function callAskedAbout(session: SessionRecord, entry: JournalEntry): RunningCall | undefined {
  const free = session.running.filter((call) => !session.requests.some((r) => r.call === call.seq && !r.inferred));
  const anyAgent = entry.agent_id === null ? free : free.filter((call) => call.agentId === entry.agent_id);
  const named = free.find((call) => isCallOf(call, entry)) ?? anyAgent.find((call) => call.summary === entry.summary);
  // An input request, such as an MCP server's form, comes from no call, so it must not end with the latest one.
  return named ?? (entry.request_kind === "input" ? undefined : anyAgent.at(-1));
}

function isPending(session: SessionRecord, entry: JournalEntry, summary: string): boolean {
  const known = session.requests.filter((request) => !request.inferred);
  if (entry.request_id !== null) return known.some(({ id }) => id === entry.request_id);
  // A request that names no agent, and matches no call of the main agent, may belong to any subagent.
  const isOwn = entry.agent_id !== null || session.running.some((call) => isCallOf(call, entry));
  return known.some((request) => request.summary === summary && (!isOwn || request.agentId === entry.agent_id));
}

/** Only a request that holds up a call is a sign of work. */
function isCurrent(session: SessionRecord, entry: JournalEntry): boolean {
  if (entry.outlasts_turn) return followsLatestTurn(session, entry.timestamp);
  return entry.outlasts_call ? !session.end && !isLate(session, entry.timestamp) : admitWork(session, entry);
}

export const requested: Step = (session, entry) => {
  // A request with no summary is paired with the latest free call, so a duplicate would take the call before that.
  if (entry.summary === null && isDuplicateRequest(session, entry)) return;
  const summary = entry.summary ?? callAskedAbout(session, entry)?.summary ?? entry.message ?? "";
  if (isPending(session, entry, summary) || isAnsweredAlready(session, entry, summary)) return;

  const outlastsTurn = entry.outlasts_turn ?? false;
  const call = outlastsTurn || entry.outlasts_call ? undefined : callAskedAbout(session, entry);
  const agentId = entry.agent_id ?? call?.agentId ?? null;
  if (!isCurrent(session, { ...entry, agent_id: agentId })) return;
  // Evidence may have shown the dialog first. Keep that request's id, so that the user is alerted only once.
  const placeholder = session.requests.find((request) => request.inferred);
  const firstId = placeholder?.id ?? entry.request_id ?? `r${entry.seq}`;
  const request = {
    id: entry.request_id ?? firstId,
    firstId,
    kind: entry.request_kind ?? "input",
    summary,
    ...subjectOf(session, entry, call),
    hidesPrompt: entry.hides_prompt ?? null,
    agentId,
    ...(entry.via === "hook" && entry.agent_request_id && { agentRequestId: entry.agent_request_id }),
    call: call?.seq ?? null,
    since: entry.timestamp,
    inferred: false,
    outlastsTurn,
    ...(entry.outlasts_call && { outlastsCall: true }),
    ...(entry.reviewed && { isReviewed: true }),
    sent: null,
  };
  const others = session.requests.filter((other) => other !== placeholder);
  session.requests = appended(others, request, MOST_PENDING);
};

/** A dialog is open, and no request says what for: it is taken to be about the latest call. */
export function inferRequest(session: SessionRecord, entry: JournalEntry, kind: RequestKind): void {
  if (session.requests.length > 0 || entry.timestamp <= lastAnsweredAt(session)) return;
  const call = session.running.findLast(({ startedAt }) => startedAt <= entry.timestamp + NOTICE_DELAY_MS);
  const agentId = call?.agentId ?? null;
  const hasEndedSince = !call && (session.turns.at(-1)?.calls.at(-1)?.endedAt ?? 0) > entry.timestamp;
  // A dialog that opens after the main agent's stop doesn't take that stop back.
  const followsStop = session.hasStopped && agentId === null && !isLate(session, entry.timestamp);
  if (hasEndedSince || !(followsStop || admitWork(session, { ...entry, agent_id: agentId }))) return;
  session.requests = [
    {
      id: `r${entry.seq}`,
      firstId: `r${entry.seq}`,
      kind: call?.asks ?? kind,
      summary: entry.summary ?? call?.summary ?? entry.message ?? "",
      ...subjectOf(session, entry, call),
      hidesPrompt: null,
      agentId,
      call: call?.seq ?? null,
      since: entry.timestamp,
      inferred: true,
      outlastsTurn: false,
      sent: null,
    },
  ];
}

export const notified: Step = (session, entry) => {
  const kind = requestKindOf(entry.notification_type);
  if (kind && entry.timestamp - lastAnsweredAt(session) > NOTICE_DELAY_MS) inferRequest(session, entry, kind);
};

/** Remembers the requests that just closed, so that older evidence or a repeated event can't reopen them. */
export function rememberAnswered(session: SessionRecord, before: readonly PendingRequest[], at: number): void {
  for (const { id, summary, inferred } of before) {
    const isOver = inferred ? session.requests.length === 0 : !session.requests.some((request) => request.id === id);
    if (isOver) session.answered = appended(session.answered, { summary, at }, MOST_ANSWERED);
  }
}

/** The request that an answer without a request id belongs to. */
function oldestAnswerable(session: SessionRecord, entry: JournalEntry): PendingRequest | undefined {
  const at = entry.timestamp;
  // A repeated answer must not close the next request, unless that request opened in the same millisecond.
  const mayBeRepeat = session.answered.some((past) => past.at === at);
  const candidates = session.requests.filter(
    ({ kind, since }) => (mayBeRepeat ? since === at : since <= at) && kind === (entry.request_kind ?? kind),
  );
  return candidates.find(({ summary }) => summary === entry.summary) ?? candidates[0];
}

/** `failed` means that the call was refused, and so will never run. */
export const requestResolved: Step = (session, entry) => {
  const { request_id: id, timestamp: at } = entry;
  const request = id === null ? oldestAnswerable(session, entry) : session.requests.find((known) => known.id === id);
  if (request) {
    session.requests = session.requests.filter((other) => other !== request);
    if (entry.failed) endCalls(session, at, "unfinished", (call) => call.seq === request.call);
  } else if (id === null && !session.answered.some((past) => past.at === at))
    session.answered = appended(session.answered, { summary: null, at }, MOST_ANSWERED);
};

export const answerSent: Step = (session, { via, request_id: id, reason: sent }) => {
  if (via === "user")
    session.requests = session.requests.map((request) => (request.id === id ? { ...request, sent } : request));
};
