import type { Adapter, Files, Place, Sighting } from "@fleet/adapters";
import { changedAt, hasProcFolder, type ProcessInfo, readJson, readProcess } from "@fleet/hook-client/internal";
import { reportOn } from "../reports.js";
import { type SessionRecord, sameProcess, sessionKey } from "../state/record.js";
import { clientsOfDaemon } from "./daemon-clients.js";
import { folderFacts, processFacts } from "./found.js";
import { isAtRest, recordIfNews, type Scene } from "./scene.js";
import { filesOpenedBy } from "./system.js";

/** Evidence lands on either side of its hook. Once it is this old, the hook has been heard too. */
const SETTLE_MS = 250;
/** A daemon's new session can be put down to its only client just as it appears, and not later. */
const JUST_NOW_MS = 2000;

const filesFor = (pid: number): Files => ({
  json: readJson,
  changedAt,
  opened: () => filesOpenedBy(pid),
});

/** A status file outlives a killed agent, and its pid may by now be another program's. */
function isAbout(sighting: Sighting, info: ProcessInfo): boolean {
  const hasSameStart = !hasProcFolder || !sighting.startTicks || info.start.endsWith(`.${sighting.startTicks}`);
  return hasSameStart && info.argv.length > 0 && info.startedAt - 1000 <= sighting.timestamp;
}

function isSuccessor(
  scene: Scene,
  sighting: Sighting,
  known: SessionRecord | undefined,
  last: SessionRecord | undefined,
): boolean {
  // An old session that a process's file still names is not taken up again.
  if (known && sameProcess(known.process, last?.process ?? null)) return false;
  if (last && last.outcome !== "found" && sighting.timestamp < Math.max(last.startedAt, last.busyAt)) return false;
  if (sighting.status) return !known?.process || sighting.timestamp > known.updatedAt;
  if (known || !last?.hooked || !(last.end || isAtRest(last))) return false;
  return !last.inDaemon || (Date.now() - sighting.timestamp < JUST_NOW_MS && clientsOfDaemon(scene, last).length === 1);
}

/** The session that a process had open last. */
const latestOf = (scene: Scene, info: ProcessInfo): SessionRecord | undefined =>
  [...scene.board.records.values()].findLast(
    (session) => sameProcess(session.process, info) && session.end?.cause !== "replaced",
  );

/** Reads what an agent's files say of one process. Returns the milliseconds after which to read again, if it is too new. */
export function look(scene: Scene, adapter: Adapter, place: Place, pid: number): number | undefined {
  const info = readProcess(pid);
  if (!info) return;
  const last = latestOf(scene, info);
  const sighting = adapter.evidence?.status?.read({ pid, place }, filesFor(last?.hookParent ?? pid));
  if (!sighting || !isAbout(sighting, info)) return;
  const age = Date.now() - sighting.timestamp;
  if (scene.wake && age >= 0 && age < SETTLE_MS) return SETTLE_MS - age;

  const { session_id, status, request_kind, title, timestamp, transcript_path, headless } = sighting;
  const session = { tool: adapter.name, sessionId: session_id };
  const key = sessionKey({ tool: adapter.name, session_id });
  const known = scene.board.records.get(key);
  if (!known || !sameProcess(known.process, info)) {
    if (!isSuccessor(scene, sighting, known, last)) return;
    const { HOME: _, ...env } = scene.processes.variables(pid, adapter);
    const facts = {
      ...processFacts({ ...info, env, adapter }),
      ...folderFacts(sighting.cwd ?? last?.cwd),
      transcript_path,
      headless,
    };
    // With a status, the session is at least as old as that, and its transcript may go further back.
    const start = { event: "SessionStart", ...facts, title, timestamp: timestamp - 1, replaces: true };
    scene.record([reportOn(session, "status-file", start)]);
    // Its transcript comes first: it tells what led to this status.
    if (status) return 0;
  }
  if (status)
    recordIfNews(scene, reportOn(session, "status-file", { event: "Status", status, request_kind, title, timestamp }));
}
