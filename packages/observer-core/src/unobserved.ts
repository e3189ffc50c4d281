import { type Report, readInbox } from "@fleet/hook-client/internal";
import type { Session, SessionDetail } from "@fleet/protocol";
import type { Board, Change } from "./board.js";
import { Effects } from "./effects/index.js";
import { openEvidence } from "./evidence/index.js";
import type { ObserverOptions } from "./observer.js";
import { legacyReports, restoreBoard } from "./restore.js";

export interface Reading {
  sessions: Session[];
  detail(id: string): SessionDetail | undefined;
  /** The same with each request's `effect`, for which its files are read. */
  detailWithEffects(id: string): Promise<SessionDetail | undefined>;
}

export type Sources = Pick<ObserverOptions, "paths" | "adapters" | "place">;

/** Read it before the journal: an event that a client moves meanwhile is then seen twice, and not never. */
export function inboxReports({ paths, adapters }: Sources): Map<Report["id"], Report> {
  const waiting = new Map<Report["id"], Report>();
  for (const item of readInbox(paths, adapters)) {
    for (const report of "reports" in item ? item.reports : []) waiting.set(report.id, report);
  }
  return waiting;
}

/** Applies to a board what an observer would add to the journal: the inbox, and one pass over the evidence. */
export async function foldUnjournalled(
  { paths, adapters, place }: Sources,
  board: Board,
  waiting: Iterable<Report>,
  onChanges?: (changes: Change[], report: Report) => void,
): Promise<void> {
  const record = (reports: Iterable<Report>): void => {
    for (const report of reports) {
      const changes = board.apply({ id: null, ...report, v: 1, seq: board.seq + 1, at: Date.now() });
      onChanges?.(changes, report);
    }
  };
  record(waiting);
  record(legacyReports(paths, adapters, board, Date.now()));
  // A source that fails leaves the hooks in charge; an observer would also log it.
  const contain = async (_name: string, work: () => unknown): Promise<void> =>
    void (await Promise.allSettled([(async () => work())()]));
  await openEvidence({ adapters, place, board, record, readsPanes: () => false, contain }).firstPass();
}

/** The sessions as an observer would find them, folded in memory. It writes nothing. */
export async function readSessions(sources: Sources): Promise<Reading> {
  const waiting = inboxReports(sources);
  const board = restoreBoard(sources.paths, (entry) => waiting.delete(entry.id));
  await foldUnjournalled(sources, board, waiting.values());
  board.expire(Date.now());
  const effects = new Effects(board, sources.adapters, sources.place.home);
  return {
    sessions: board.list(),
    detail(id) {
      const found = board.records.get(id);
      return found && board.detail(found);
    },
    async detailWithEffects(id) {
      const found = board.records.get(id);
      return found && effects.detail(found);
    },
  };
}
