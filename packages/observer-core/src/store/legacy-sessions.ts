import { join } from "node:path";
import type { Adapter } from "@fleet/adapters";
import { abridge, createIntake, type Report, readSessionFile } from "@fleet/journal";
import type { SessionFile } from "@fleet/protocol";
import { type SessionRecord, SILENT_LISTED_MS } from "@fleet/state";
import { changedAt, type FleetPaths, listFolder } from "@fleet/system";
import type { SessionStore } from "./session-store.js";

const READ_WITHIN_MS = 3 * 24 * 3_600_000;

/** The events in a session file that the journal lacks. claude-code-fleet records a stop there with no observer. */
function newsIn(file: SessionFile, known: SessionRecord | undefined): object[] {
  const start = { ...file, event: "SessionStart", session_id: file.sessionId, replaces: false };
  const stop = { ...start, event: "Stop", timestamp: file.stoppedAt, last_assistant_message: file.lastMessage?.text };
  if (known) return !known.hooked && (file.stoppedAt ?? 0) > known.updatedAt ? [{ ...stop, tool: known.tool }] : [];
  if (file.journalled) return [];
  return file.stoppedAt === undefined ? [start] : [start, stop];
}

/** The events that only claude-code-fleet's files know of, for sessions that would still be listed. */
export function legacyReports(
  paths: FleetPaths,
  adapters: readonly Adapter[],
  store: SessionStore,
  now: number,
): Report[] {
  const known = new Map([...store.records.values()].map((record) => [record.sessionId, record]));
  const intake = createIntake(adapters);
  return listFolder(paths.sessions).flatMap((name) => {
    // Reading a month of files would take longer than all else. An agent that still runs is found by its process.
    const isRecent = now - (changedAt(join(paths.sessions, name)) ?? 0) < READ_WITHIN_MS;
    const file = name.endsWith(".json") && isRecent ? readSessionFile(paths, name) : undefined;
    const events = file ? newsIn(file, known.get(file.sessionId)) : [];
    const reports = events.flatMap((event) => intake.fromOutside(event, "session-file", now) ?? []);
    const last = reports.at(-1);
    return last && (last.process || now - last.timestamp < SILENT_LISTED_MS) ? reports.map(abridge) : [];
  });
}
