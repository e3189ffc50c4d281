import type { JournalEntry } from "@fleet/protocol";
import { noteChanges, noteCheckout, noteTranscript } from "./files.js";
import { noteTitles } from "./names.js";
import { followOtherProcess, forgetProcess } from "./other-processes.js";
import { appended, isTurnOpen, type SessionRecord, type Step } from "./record.js";
import { closeTurn, endAllWork, noteMessage } from "./turn-log.js";

const SIGNS_OF_WORK = new Set(["UserPromptSubmit", "PreToolUse", "Request"]);
const MOST_MODES = 8;
/** A process that exits this soon after a stop has finished its turn, though nothing has confirmed that. */
const EXIT_AFTER_STOP_MS = 2000;

/** Starts the session afresh. A late report of the previous run's exit must not end this run. */
function resume(session: SessionRecord, at: number): void {
  endAllWork(session, at, "interrupted");
  Object.assign(session, {
    end: null,
    isLost: false,
    outcome: "new",
    seen: true,
    inferred: false,
    modesUsed: [],
    background: [],
  });
  session.busyAt = Math.max(session.busyAt, at);
}

function noteProcess(session: SessionRecord, entry: JournalEntry): void {
  const { process, timestamp } = entry;
  if (process?.start === "elsewhere")
    return void Object.assign(session, { process: null, hookParent: null, otherProcesses: [] });
  if (!process || (session.process && timestamp < session.updatedAt)) return;
  // An event that is collected after its process has gone can't tell the start time.
  if (process.pid === session.process?.pid && (process.start === "gone" || process.start === session.process.start))
    return;
  if (session.process && !session.end && entry.event === "SessionStart") resume(session, timestamp);
  forgetProcess(session, process.pid, timestamp);
  Object.assign(session, {
    process,
    viewer: null,
    parent: null,
    terminal: null,
    headless: false,
    reportsCalls: false,
    env: entry.env ?? session.env,
  });
}

const isFoundResuming = ({ event, reason }: JournalEntry): boolean => event === "Found" && reason === "resume";

function reviveIfAlive(session: SessionRecord, entry: JournalEntry): void {
  const { event, cwd } = entry;
  const isStart = event === "SessionStart" || isFoundResuming(entry);
  const isAlive = isStart || SIGNS_OF_WORK.has(event) || (!session.reportsStarts && event === "PostToolUse");
  if (!session.end || !isAlive || entry.timestamp < session.end.at) return;
  resume(session, entry.timestamp);
  Object.assign(session, { process: null, terminal: null, env: {} });
  // It may be resumed with another profile or with none, and in another folder.
  if (isStart && entry.process) session.profile = null;
  if (isStart && cwd !== null && cwd !== session.cwd) Object.assign(session, { cwd, project: null, workplace: null });
}

/** Hooks repeat the variables that they inherited, so they must not overwrite what a pane lookup has corrected. */
function noteEnvironment(session: SessionRecord, entry: JournalEntry): void {
  if (entry.via === "hook" && entry.ppid !== null)
    Object.assign(session, { hookParent: entry.ppid, inDaemon: entry.in_daemon ?? false });
  if (entry.viewer !== undefined)
    Object.assign(session, { viewer: entry.viewer, env: entry.env ?? {}, terminal: null });
  if (!entry.env || entry.in_daemon) return;
  if (entry.via === "pane") Object.assign(session, { env: entry.env, terminal: entry.terminal });
  else if (!session.process && !session.hooked) session.env = entry.env;
}

/** Only a turn's start and end count. In between, the user may pass through a mode on the way to another. */
function noteModeUsed(session: SessionRecord, { event, via, permission_mode: mode }: JournalEntry): void {
  if (via !== "hook" || mode === null || mode === "plan" || (event !== "UserPromptSubmit" && event !== "Stop")) return;
  const others = session.modesUsed.filter((used) => used !== mode);
  session.modesUsed = appended(others, mode, MOST_MODES);
}

/** Takes from any event what it says about the session itself. */
export const noteFacts: Step = (session, entry) => {
  reviveIfAlive(session, entry);
  noteProcess(session, entry);
  // The folder follows the agent's `cd`, so the first one names the project.
  session.cwd ??= entry.cwd;
  session.project ??= entry.project;
  // An agent that removes its worktree as it exits tells of its end from the main checkout.
  if (
    entry.project !== null &&
    entry.project === session.project &&
    (entry.event !== "SessionEnd" || !session.branch)
  ) {
    session.branch = entry.branch;
    noteCheckout(session, entry);
  }
  noteChanges(session, entry);
  noteEnvironment(session, entry);

  session.profile = entry.fleet_model_name ?? session.profile;
  session.parent = entry.parent ?? session.parent;
  session.headless = entry.headless ?? session.headless;
  session.hooked ||= entry.via === "hook";
  session.reportsCalls ||= entry.via === "hook" && entry.event === "PreToolUse";
  session.reportsStarts ||= session.hooked || entry.event === "UserPromptSubmit" || entry.event === "PreToolUse";
  if (entry.agent_id !== null) return;
  noteTitles(session, entry);
  if (entry.usage) Object.assign(session, { usage: entry.usage, reportsUsage: entry.via === "hook" });
  if (entry.limits && entry.limits.at >= (session.limits?.at ?? 0)) session.limits = entry.limits;
  session.model = entry.model ?? session.model;
  session.permissionMode = entry.permission_mode ?? session.permissionMode;
  noteModeUsed(session, entry);
  noteTranscript(session, entry);
};

export const informed: Step = (session, entry) => {
  if (entry.agent_id === null && entry.timestamp >= (session.turns.at(-1)?.startedAt ?? 0)) noteMessage(session, entry);
};

export const found: Step = (session, entry) => {
  if (session.evidence.length === 0 || isFoundResuming(entry)) session.outcome = "found";
};

/** A resumed session that was found has now reported, so it is past any dialog that held up its start. */
export const started: Step = (session) => {
  if (session.outcome === "found") Object.assign(session, { outcome: "new", requests: [] });
};

export function endSession(session: SessionRecord, at: number, cause: "exited" | "crash" | "replaced"): void {
  // The turn's own end may still be on its way.
  const isEndUnheard = isTurnOpen(session) && !session.hasStopped;
  const hasFinished = session.hasStopped && session.subagents.length === 0;
  endAllWork(session, at, cause === "crash" ? "crash" : hasFinished ? "done" : "interrupted");
  session.inferred ||= isEndUnheard;
  Object.assign(session, { end: { at, cause }, otherProcesses: [], background: [] });
}

export const sessionEnded: Step = (session, { timestamp: at, agent_id, failed, message, lost = false }) => {
  const { end, inferred } = session;
  if (agent_id !== null || at < session.busyAt) return;
  if (failed && session.headless && isTurnOpen(session) && !session.hasStopped) {
    session.error = message;
    closeTurn(session, at, "api");
  }
  if (!end && followOtherProcess(session, at)) return;
  // The hook's word wins over an exit that was noticed first. Of several hooks, the first knows best.
  if (!end || at < end.at) session.isLost = lost;
  if (!end) return endSession(session, at, "exited");
  if (end.cause !== "crash") return;
  // The process's exit was noticed before its SessionEnd arrived, so it was not a crash after all.
  closeTurn(session, end.at, "interrupted");
  Object.assign(session, { inferred, end: { ...end, cause: "exited" } });
};

export const processExited: Step = (session, { timestamp: at, ppid, lost = false }) => {
  if (ppid !== session.process?.pid) return forgetProcess(session, ppid, at);
  if (session.end || followOtherProcess(session, at)) return;
  const hasJustStopped = session.isStopUnconfirmed && at - session.turnEdgeAt < EXIT_AFTER_STOP_MS;
  const inMidTurn = isTurnOpen(session) && !hasJustStopped;
  if (inMidTurn) session.error = session.running.at(-1)?.summary ?? null;
  session.isLost = lost;
  endSession(session, at, inMidTurn ? "crash" : "exited");
};
