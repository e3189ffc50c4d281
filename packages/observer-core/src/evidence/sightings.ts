import type { Adapter, Place, Sighting } from "@fleet/adapters";
import { reportOn } from "@fleet/journal";
import { isAtRest, type SessionRecord, sameProcess, sessionKey } from "@fleet/state";
import { changedAt, type ProcessInfo, readJson } from "@fleet/system";
import { type EvidenceContext, recordIfChanged } from "./context.js";
import { clientsOfDaemon } from "./daemon-clients.js";
import { folderFacts, processFacts } from "./found.js";

/** A status file may change just before or after its hook fires. Once it is this old, the hook has arrived too. */
const SETTLE_MS = 250;
/** An agent may be idle for this long between its last teammate's end and the turn that takes the result. */
const WAKES_MS = 1300;
/** A daemon's new session is assigned to its only client only if the session is at most this old. */
const JUST_NOW_MS = 2000;

/** A status file outlives a killed agent, and its pid may by now be another program's. */
function isAbout(sighting: Sighting, info: ProcessInfo): boolean {
  const hasSameStart = !info.startTicks || !sighting.startTicks || info.startTicks === sighting.startTicks;
  return hasSameStart && info.argv.length > 0 && info.startedAt - 1000 <= sighting.timestamp;
}

function isSuccessor(
  context: EvidenceContext,
  sighting: Sighting,
  known: SessionRecord | undefined,
  last: SessionRecord | undefined,
): boolean {
  // A status file may still name an earlier session of this process, which must not be revived.
  if (known && sameProcess(known.process, last?.process ?? null)) return false;
  if (last && last.outcome !== "found" && sighting.timestamp < Math.max(last.startedAt, last.busyAt)) return false;
  if (sighting.status) return !known?.process || sighting.timestamp > known.updatedAt;
  if (known || !last?.hooked || !(last.end || isAtRest(last))) return false;
  return (
    !last.inDaemon || (Date.now() - sighting.timestamp < JUST_NOW_MS && clientsOfDaemon(context, last).length === 1)
  );
}

/** The session that a process had open last. */
const latestOf = (context: EvidenceContext, info: ProcessInfo): SessionRecord | undefined =>
  [...context.store.records.values()].findLast(
    (session) => sameProcess(session.process, info) && session.end?.cause !== "replaced",
  );

/** Reads one process's status files. If they are too new, returns the milliseconds after which to read again. */
export function readProcessStatus(
  context: EvidenceContext,
  adapter: Adapter,
  place: Place,
  pid: number,
): number | undefined {
  const info = context.processes.read(pid);
  if (!info) return;
  const last = latestOf(context, info);
  // Asked outside the adapter, whose guard would take a wait for `lsof` for the adapter's own error.
  let opened: string[] | undefined;
  const files = { json: readJson, changedAt, opened: () => (opened ??= []) };
  let sighting = adapter.evidence?.status?.read({ pid, place }, files);
  if (opened) {
    opened = context.processes.openFiles(last?.hookParent ?? pid);
    sighting = adapter.evidence?.status?.read({ pid, place }, files);
  }
  if (!sighting || !isAbout(sighting, info)) return;
  const age = Date.now() - sighting.timestamp;
  if (context.wake && age >= 0 && age < SETTLE_MS) return SETTLE_MS - age;

  const { session_id, status, request_kind, summary, background, title, timestamp, transcript_path, headless } =
    sighting;
  const session = { tool: adapter.name, sessionId: session_id };
  const key = sessionKey({ tool: adapter.name, session_id });
  const known = context.store.records.get(key);
  const wakesIn =
    known?.hasStopped && status === "idle" ? (known.endedSubagents.at(-1)?.at ?? 0) + WAKES_MS - Date.now() : 0;
  if (context.wake && wakesIn > 0 && wakesIn <= WAKES_MS) return wakesIn;
  const other = known?.otherProcesses.find(({ process }) => sameProcess(process, info));
  if (other && status === "idle") return;
  if (!other && (!known || !sameProcess(known.process, info))) {
    if (!isSuccessor(context, sighting, known, last)) return;
    const { HOME: _, ...env } = context.table.variables(pid, adapter);
    const facts = {
      ...processFacts({ ...info, env, adapter }),
      ...folderFacts(sighting.cwd ?? last?.cwd),
      transcript_path,
      headless,
    };
    // Date the start just before the status. The session's transcript may go further back.
    const start = { event: "SessionStart", ...facts, title, timestamp: timestamp - 1, replaces: true };
    context.record([reportOn(session, "status-file", start)]);
    // Record the status in the next pass, after the transcript has shown what led to it.
    if (status) return 0;
  }
  if (status)
    recordIfChanged(
      context,
      reportOn(session, "status-file", {
        event: "Status",
        status,
        request_kind,
        summary,
        background,
        title,
        timestamp,
        ...(other && { process: other.process, beside: true }),
      }),
    );
}
