import { type Report, readInbox, withRelations } from "@fleet/journal";
import type { Session, SessionDetail } from "@fleet/protocol";
import type { Change } from "@fleet/state";
import { systemProcesses } from "@fleet/system";
import { Effects } from "../effects/index.js";
import { openEvidence } from "../evidence/index.js";
import { Readings } from "../reading/readings.js";
import { legacyReports } from "../store/legacy-sessions.js";
import { restoreStore, type SessionStore } from "../store/session-store.js";
import type { Sources } from "../store/sources.js";

export interface Reading {
  sessions: Session[];
  detail(id: string): SessionDetail | undefined;
  /** The same with each request's `effect`, for which its files are read. */
  detailWithEffects(id: string): Promise<SessionDetail | undefined>;
}

/** Call it before reading the journal. An event that is collected meanwhile is then seen twice instead of missed. */
export function inboxReports({ paths, adapters }: Sources): Map<Report["id"], Report> {
  const waiting = new Map<Report["id"], Report>();
  for (const item of readInbox(paths, adapters)) {
    for (const report of "reports" in item ? item.reports : []) waiting.set(report.id, report);
  }
  return waiting;
}

/** Applies to a store what an observer would add to the journal: the inbox, and one pass over the evidence. */
export async function foldUnjournalled(
  { paths, adapters, place }: Sources,
  store: SessionStore,
  waiting: Iterable<Report>,
  onChanges?: (changes: Change[], report: Report) => void,
): Promise<void> {
  const record = (reports: Iterable<Report>): void => {
    for (const report of reports) {
      const changes = store.apply({
        id: null,
        ...withRelations(report, store.records),
        v: 1,
        seq: store.seq + 1,
        at: Date.now(),
      });
      onChanges?.(changes, report);
    }
  };
  record(waiting);
  record(legacyReports(paths, adapters, store, Date.now()));
  // A source that fails leaves the hooks in charge; an observer would also log it.
  const contain = async (_name: string, work: () => unknown): Promise<void> =>
    void (await Promise.allSettled([(async () => work())()]));
  await openEvidence({
    adapters,
    place,
    processes: systemProcesses,
    store,
    record,
    readsPanes: () => false,
    contain,
  }).firstPass();
}

async function readStore(sources: Sources): Promise<SessionStore> {
  const waiting = inboxReports(sources);
  const store = restoreStore(sources.paths, (entry) => waiting.delete(entry.id));
  await foldUnjournalled(sources, store, waiting.values());
  store.expire(Date.now());
  return store;
}

/** Reads conversations and changes as an observer would. */
export const readingsFromFiles = async (sources: Sources): Promise<Readings> =>
  new Readings(sources, await readStore(sources));

/** The sessions as an observer would find them, folded in memory. It writes nothing. */
export async function readSessions(sources: Sources): Promise<Reading> {
  const store = await readStore(sources);
  const effects = new Effects(store, sources.adapters, sources.place.home);
  return {
    sessions: store.list(),
    detail(id) {
      const found = store.records.get(id);
      return found && store.detail(found);
    },
    async detailWithEffects(id) {
      const found = store.records.get(id);
      return found && effects.detail(found);
    },
  };
}
