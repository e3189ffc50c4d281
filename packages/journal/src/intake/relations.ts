import { ANY_PROGRAM } from "@fleet/protocol/internal";
import { isAtRest, type SessionRecord, sameProcess, sessionKey } from "@fleet/state";
import { isElsewhere, ownSpace, type ProcessInspector, systemProcesses } from "@fleet/system";
import type { Report } from "./complete.js";

type Records = ReadonlyMap<string, SessionRecord>;

/** The session of the nearest agent above a process. Of several in one process, it is the only one at work. */
function parentOf(report: Report, pid: number, records: Records, processes: ProcessInspector): string | undefined {
  const live = [...records.values()].filter(
    ({ id, end, tool, reason }) => !end && tool !== ANY_PROGRAM && reason !== "found" && id !== sessionKey(report),
  );
  if (live.length === 0) return undefined;
  for (const above of processes.lineage(pid).slice(1)) {
    const own = live.filter(({ process, inDaemon, hookParent }) =>
      inDaemon ? hookParent === above.pid : sameProcess(process, above),
    );
    const [only, other] = own.length > 1 ? own.filter((session) => !isAtRest(session)) : own;
    if (own.length > 0) return other ? undefined : only?.id;
  }
}

/** Adds how an event's process stands to the sessions that are known, which only the running system can tell. */
export function withRelations(given: Report, records: Records, processes = systemProcesses): Report {
  if (!given.process || given.host !== null) return given;
  const process = { ...given.process, space: ownSpace() || undefined };
  const report = { ...given, process };
  const known = records.get(sessionKey(report));
  const first = known && !known.end ? known.process : null;
  if (first?.pid === process.pid) return report;
  if (first && !isElsewhere(first) && processes.isAlive(first)) return { ...report, beside: true };
  const parent = process.start === "gone" ? undefined : parentOf(report, process.pid, records, processes);
  return parent ? { ...report, parent } : report;
}
