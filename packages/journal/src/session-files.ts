import { createHash } from "node:crypto";
import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { type JournalEntry, SessionFile } from "@fleet/protocol";
import { type FleetPaths, listFolder, readJson, unlessUnavailable, writeJson } from "@fleet/system";
import { TEST_EVENT } from "./intake/test-event.js";
import { RETENTION_MS } from "./journal/segments.js";

/** An id comes from outside, so one that is no plain file name is replaced by its hash. */
export function sessionFileName(sessionId: string): string {
  const isPlain = /^[\w-][\w.-]{0,127}$/.test(sessionId);
  return `${isPlain ? sessionId : createHash("sha256").update(sessionId).digest("hex")}.json`;
}

export const readSessionFile = (paths: FleetPaths, name: string): SessionFile | undefined =>
  SessionFile.safeParse(readJson(join(paths.sessions, name))).data;

const FILE_EVENTS = new Set(["SessionStart", "UserPromptSubmit", "Stop", "StopFailure", "Interrupt", "SessionEnd"]);
export const changesSessionFile = ({ event }: JournalEntry): boolean => FILE_EVENTS.has(event);

function apply(file: SessionFile, entry: JournalEntry): void {
  // A subagent may run another model.
  if (entry.agent_id) return;
  for (const key of ["model", "term_program", "iterm_session_id", "fleet_model_name"] as const) {
    file[key] = entry[key] ?? file[key];
  }
  file.cwd ??= entry.cwd;
  file.pid = entry.pid ?? file.pid;
  file.ppid = entry.ppid ?? file.ppid;
  if (entry.event !== "Stop") return;
  file.stoppedAt = entry.timestamp;
  if (entry.last_assistant_message) file.lastMessage = { text: entry.last_assistant_message, time: entry.timestamp };
}

/** Brings `sessions/ID.json` up to date, writing each file once. */
export function updateSessionFiles(paths: FleetPaths, entries: readonly JournalEntry[]): void {
  const bySession = new Map<string, JournalEntry[]>();
  for (const entry of entries) {
    // A subagent that reports under its own id is no session.
    if (entry.event === TEST_EVENT || entry.agent_id === entry.session_id) continue;
    const own = bySession.get(entry.session_id) ?? [];
    bySession.set(entry.session_id, own);
    own.push(entry);
  }
  for (const [sessionId, own] of bySession) {
    const name = sessionFileName(sessionId);
    const { tool, timestamp } = own[0] as JournalEntry;
    const file = readSessionFile(paths, name) ?? SessionFile.parse({ sessionId, tool, timestamp });
    file.journalled = true;
    for (const entry of own) apply(file, entry);
    unlessUnavailable(() => writeJson(join(paths.sessions, name), file));
  }
}

/** Removes fleet's own file for a session. One that only claude-code-fleet has written is left alone. */
export function removeSessionFile(paths: FleetPaths, name: string): void {
  if (readSessionFile(paths, name)?.journalled) unlessUnavailable(() => rmSync(join(paths.sessions, name)));
}

export function removeOldSessionFiles(paths: FleetPaths, now: number): void {
  for (const name of listFolder(paths.sessions)) {
    const changedAt = statSync(join(paths.sessions, name), { throwIfNoEntry: false })?.mtimeMs ?? now;
    if (now - changedAt > RETENTION_MS) removeSessionFile(paths, name);
  }
}
