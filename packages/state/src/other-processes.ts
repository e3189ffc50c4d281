// One session may be open in several processes, as in two terminals. The row follows the one that has worked last.

import type { JournalEntry } from "@fleet/protocol";
import { appended, isTurnOpen, type SessionProcess, type SessionRecord } from "./record.js";
import { endAllWork, endSubagent } from "./turn-log.js";

const MOST_PROCESSES = 8;
const PREFIX = "process ";
const SIGNS_OF_WORK = new Set(["UserPromptSubmit", "PreToolUse", "Request", "Status"]);

/** Whether a subagent's id stands for another process of the session. */
export const isOtherProcess = (agentId: string): boolean => agentId.startsWith(PREFIX);

export function forgetProcess(session: SessionRecord, pid: number | null, at: number): void {
  session.otherProcesses = session.otherProcesses.filter(({ process }) => process.pid !== pid);
  if (session.subagents.some(({ id }) => id === PREFIX + pid)) endSubagent(session, PREFIX + pid, at);
}

function follow(session: SessionRecord, next: SessionProcess, at: number): void {
  forgetProcess(session, next.process.pid, at);
  Object.assign(session, next, { reportsCalls: false });
}

/**
 * Takes an event from a process other than the one that the row follows. Returns the event that is left to apply. While
 * the first is in mid-turn, the other's work counts as a subagent's, so that neither hides a request of the other.
 */
export function fromOtherProcess(session: SessionRecord, entry: JournalEntry): JournalEntry | undefined {
  const { process, event, timestamp: at } = entry;
  const { process: first, hookParent, headless, env, terminal } = session;
  if (!entry.beside || !process || !first || process.pid === first.pid || session.end) return entry;
  if (event === "SessionEnd") return void forgetProcess(session, process.pid, at);

  const known = session.otherProcesses.find((other) => other.process.pid === process.pid);
  const facts = { hookParent: entry.ppid, headless: entry.headless ?? false, env: entry.env ?? {}, terminal: null };
  const other = known ?? { process, ...facts };
  if (!known) session.otherProcesses = appended(session.otherProcesses, other, MOST_PROCESSES);
  if (!isTurnOpen(session) && SIGNS_OF_WORK.has(event)) {
    follow(session, other, at);
    session.otherProcesses = [...session.otherProcesses, { process: first, hookParent, headless, env, terminal }];
    return entry;
  }
  if (event === "SessionStart" || event === "Status") return undefined;
  const asSubagent = { agent_id: entry.agent_id ?? PREFIX + process.pid, process: null, env: null, ppid: null };
  return { ...entry, ...asSubagent, headless: null, event: event === "UserPromptSubmit" ? "SubagentStart" : event };
}

/** The process that the row follows has ended. False if the session has no other. */
export function followOtherProcess(session: SessionRecord, at: number): boolean {
  const next = session.otherProcesses.at(-1);
  if (!next) return false;
  const asSubagent = PREFIX + next.process.pid;
  const [running, requests] = [session.running, session.requests];
  const isAtWork = session.subagents.some(({ id }) => id === asSubagent);
  follow(session, next, at);
  if (!isAtWork) endAllWork(session, at, session.hasStopped ? "done" : "interrupted");
  else {
    const ownOf = <T extends { agentId: string | null }>(all: T[]): T[] =>
      all.flatMap((each) => (each.agentId === asSubagent ? { ...each, agentId: null } : []));
    Object.assign(session, { running: ownOf(running), requests: ownOf(requests), hasStopped: false });
  }
  return true;
}
