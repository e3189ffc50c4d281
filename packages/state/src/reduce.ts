import type { JournalEntry, Reason, State } from "@fleet/protocol";
import { ANY_PROGRAM } from "@fleet/protocol/internal";
import { claimRow } from "./exec-rows.js";
import { endSession, found, informed, noteFacts, processExited, sessionEnded, started } from "./lifecycle.js";
import { mirrored } from "./mirror.js";
import { renamed, withFormerNames } from "./names.js";
import { afterClockChange } from "./ordering.js";
import { fromOtherProcess } from "./other-processes.js";
import {
  appended,
  FAILURES,
  foundSessionId,
  isTurnOpen,
  newRecord,
  type PendingRequest,
  type SessionRecord,
  type Step,
  sessionKey,
} from "./record.js";
import { answerSent, notified, rememberAnswered, requested, requestResolved } from "./requests.js";
import { withSentPrompt } from "./sent-prompts.js";
import { statusShown } from "./status.js";
import { underParent } from "./subagent-sessions.js";
import { noteWaits } from "./turn-log.js";
import { failed, interrupted, prompted, stopConfirmed, stopped } from "./turns.js";
import { subagentStarted, subagentStopped, toolEnded, toolStarted, toolsSettled } from "./work.js";

const MOST_EVIDENCE = 8;

const STEPS = new Map<string, Step>([
  ["SessionStart", started],
  ["SessionInfo", informed],
  ["SessionEnd", sessionEnded],
  ["UserPromptSubmit", prompted],
  ["PreToolUse", toolStarted],
  ["PostToolUse", toolEnded],
  ["ToolsSettled", toolsSettled],
  ["Request", requested],
  ["Answer", answerSent],
  ["RequestResolved", requestResolved],
  ["Notification", notified],
  ["SubagentStart", subagentStarted],
  ["SubagentStop", subagentStopped],
  ["Stop", stopped],
  ["StopConfirmed", stopConfirmed],
  ["StopFailure", failed],
  ["Interrupt", interrupted],
  ["Status", statusShown],
  ["Found", found],
  ["ProcessExit", processExited],
]);

/** These events come from the user, so they set a flag and do not count as activity of the agent. */
const MARKS = new Map<string, Partial<SessionRecord>>([
  ["Seen", { seen: true }],
  ["Mute", { muted: true }],
  ["Unmute", { muted: false }],
]);

/** These events never create a session that is not known yet. */
const NO_NEW_ROW = new Set(["SessionEnd", "Answer", "ProcessExit", "StopConfirmed", "Rename", ...MARKS.keys()]);

const restingState = ({ outcome }: SessionRecord): [State, Reason] => [
  FAILURES.includes(outcome) ? "failed" : "idle",
  outcome,
];

/** Whoever quits an agent has seen its last answer. Nobody has seen a crash, or the result of a run. */
function endedState(session: SessionRecord): [State, Reason] {
  const isRun = session.headless || session.tool === ANY_PROGRAM;
  if (!session.seen && session.end?.cause === "crash") return ["failed", "crash"];
  return !session.seen && session.end?.cause === "exited" && isRun ? restingState(session) : ["offline", "exited"];
}

function stateOf(session: SessionRecord): [State, Reason | null] {
  const [request] = session.requests;
  if (session.end) return endedState(session);
  if (request) return ["waiting", request.kind];
  if (session.running.length > 0 || session.subagents.length > 0) return ["active", null];
  return isTurnOpen(session) ? ["thinking", null] : restingState(session);
}

function withState(session: SessionRecord, entry: JournalEntry, before: SessionRecord | undefined): SessionRecord {
  const [state, reason] = stateOf(session);
  const restsAnew = (state === "idle" || state === "failed") && session.turnCount !== before?.turnCount;
  if (before && state === session.state && reason === session.reason && !restsAnew) return session;
  const at = session.requests[0]?.since ?? entry.timestamp;
  const evidence = { state, reason, event: entry.event, via: entry.via ?? "socket", at: entry.timestamp };
  return Object.assign(session, {
    state,
    reason,
    since: at,
    evidence: appended(session.evidence, evidence, MOST_EVIDENCE),
  });
}

/** Marking a session as seen closes the requests whose end nothing shows: a notice, and outside tmux a dialog after the turn. */
function marked(session: SessionRecord, entry: JournalEntry): SessionRecord {
  if (entry.event !== "Seen") return session;
  const pending = session.requests;
  const isNotice = ({ outlastsCall, kind, via }: PendingRequest): boolean =>
    outlastsCall === true && kind === "input" && via === "hook";
  session.requests = pending.filter((request) => !isNotice(request) && !(request.outlastsTurn && !session.terminal));
  rememberAnswered(session, pending, entry.timestamp);
  return session;
}

/**
 * One that has stopped doesn't count, though its stop isn't confirmed yet. If it does go on, its work revives it. Nor does
 * a found row: its process has now reported, and so is past the dialog at which it was last seen.
 */
const worksOn = ({ state, outcome, isStopUnconfirmed }: SessionRecord): boolean =>
  state === "waiting" ? outcome !== "found" : (state === "active" || state === "thinking") && !isStopUnconfirmed;

/** One process has one row: `/clear` replaces its session, and a session replaces its process's "found" row. */
function replacedBy(
  sessions: ReadonlyMap<string, SessionRecord>,
  session: SessionRecord,
  entry: JournalEntry,
): SessionRecord[] {
  const { process } = entry;
  if (!process || session.end) return [];
  const candidates = entry.replaces
    ? [...sessions.values()]
    : [sessions.get(sessionKey({ tool: entry.tool, session_id: foundSessionId(process.pid) }))];
  return candidates.flatMap((other) => {
    if (!other || other.id === session.id || other.tool !== session.tool || other.end?.cause === "replaced") return [];
    const isSameProcess = other.process?.pid === process.pid && [other.process.start, "gone"].includes(process.start);
    if (!isSameProcess || (entry.concurrent && worksOn(other))) return [];
    const replaced = { ...afterClockChange(other, entry) };
    if (other.outcome !== "found" && replaced.startedAt > entry.timestamp) return [];
    endSession(replaced, entry.timestamp, "replaced");
    return [withState(replaced, entry, other)];
  });
}

/** The records that an entry changes. It is pure: no I/O, no clock, and nothing that it is given is changed. */
export function reduce(sessions: ReadonlyMap<string, SessionRecord>, reported: JournalEntry): SessionRecord[] {
  const entry = underParent(sessions, reported);
  if (!entry) return [];
  const before = sessions.get(sessionKey(entry));
  if (before?.mirror || entry.event === "Mirror") return mirrored(before, entry);
  if (before && entry.event === "Rename") return [withFormerNames(renamed(before, entry), before)];
  if (before && entry.event === "Reply") return [withSentPrompt(before, entry)];
  const mark = MARKS.get(entry.event);
  if (before && mark) return [withState(marked({ ...before, ...mark }, entry), entry, before)];
  if (!STEPS.has(entry.event) || (!before && NO_NEW_ROW.has(entry.event))) return [];

  const session = before ? { ...afterClockChange(before, entry) } : newRecord(entry);
  const own = fromOtherProcess(session, entry);
  if (own) noteFacts(session, own);
  const pending = session.requests;
  if (own) STEPS.get(own.event)?.(session, own);
  rememberAnswered(session, pending, entry.timestamp);
  noteWaits(session, pending, entry.timestamp);
  if (entry.event !== "SessionInfo") session.updatedAt = Math.max(session.updatedAt, entry.timestamp);
  const claimed = claimRow(sessions, session, entry);
  const row = claimed ? [withState(claimed, entry, sessions.get(claimed.id))] : [];
  return [...row, ...replacedBy(sessions, session, entry), withState(withFormerNames(session, before), entry, before)];
}
