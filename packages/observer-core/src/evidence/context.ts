import type { Adapter, Place } from "@fleet/adapters";
import type { Report } from "@fleet/journal";
import { changesOf, type SessionRecord } from "@fleet/state";
import type { ProcessInspector } from "@fleet/system";
import type { SessionStore } from "../store/session-store.js";
import type { ProcessTable } from "./process-table.js";

/** What every source of evidence works with. */
export interface EvidenceContext {
  adapters: readonly Adapter[];
  /** The user's own home and variables. */
  place: Place;
  store: SessionStore;
  /** A check may be broken off at a question to it, and started again. So it asks before it changes anything. */
  processes: ProcessInspector;
  /** The last scan of all processes. */
  table: ProcessTable;
  record(reports: Report[]): void;
  /** Asks for another pass in this many milliseconds. Absent for a single pass, which neither waits nor watches. */
  wake?(delay: number): void;
}

export interface Source {
  name: string;
  /** For a source that needs newer facts about processes than the last tick's: how many milliseconds old they may be. */
  maxAge?: number;
  /** `tick` counts the regular passes from 0. It is undefined for a pass that a change of a file has caused. */
  check(tick: number | undefined): void | Promise<void>;
  close?(): void;
}

export const adapterOf = (context: EvidenceContext, session: SessionRecord): Adapter | undefined =>
  context.adapters.find((adapter) => adapter.name === session.tool);

export function* liveSessions({ store }: EvidenceContext): Generator<SessionRecord> {
  for (const session of store.records.values()) if (!session.end) yield session;
}

const comparableState = (session: SessionRecord | undefined): string => JSON.stringify({ ...session, updatedAt: 0 });

/** Evidence mostly repeats what a hook has said. Only what changes a session is worth a line in the journal. */
export function recordIfChanged(context: EvidenceContext, report: Report): void {
  const { records, seq } = context.store;
  const changed = changesOf(records, { id: null, ...report, v: 1, seq: seq + 1, at: Date.now() });
  if (changed.some(({ before, after }) => comparableState(after) !== comparableState(before))) context.record([report]);
}
