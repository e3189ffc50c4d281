import type { Adapter } from "@fleet/adapters";
import {
  type Collector,
  changesSessionFile,
  countSkipped,
  openCollector,
  type Report,
  removeSessionFile,
  type SkipCause,
  saveSnapshot,
  sessionFileName,
  updateSessionFiles,
  withRelations,
} from "@fleet/journal";
import type { JournalEntry } from "@fleet/protocol";
import type { Change, SessionRecord } from "@fleet/state";
import { type FleetPaths, type Lock, systemProcesses } from "@fleet/system";
import { type Bus, createBus } from "./bus.js";
import { isListed, restoreStore, type SessionStore } from "./session-store.js";

/** The most reports to keep in memory while the journal can't be written, as on a full disk. */
const MOST_UNWRITTEN = 10_000;
const PROCESS_AGE_MS = 1000;

/** Takes each report to the journal, then the store, then the bus. It writes only while it holds the lock. */
export class EventPipeline {
  readonly store: SessionStore;
  readonly bus: Bus;
  readonly #paths: FleetPaths;
  readonly #lock: Lock;
  readonly #collector: Collector;
  readonly #listeners: ((change: Change, entry: JournalEntry) => void)[] = [];
  readonly #processes = systemProcesses.patient();
  #unwritten: Report[] = [];
  #unfiled: JournalEntry[] = [];
  #skipped: SkipCause[] = [];
  #savedSeq = -1;
  #isAway = false;

  constructor(paths: FleetPaths, adapters: readonly Adapter[], lock: Lock) {
    this.#paths = paths;
    this.#lock = lock;
    this.store = restoreStore(paths);
    this.bus = createBus(() => ({
      type: "snapshot",
      seq: this.store.seq,
      sessions: this.store.list(),
      away: this.#isAway,
    }));
    const onEntries = (entries: JournalEntry[]): void => this.#apply(entries);
    this.#collector = openCollector({
      paths,
      adapters,
      minimumSeq: this.store.seq,
      records: this.store.records,
      processes: this.#processes,
      onEntries,
    });
  }

  onChange(listener: (change: Change, entry: JournalEntry) => void): void {
    this.#listeners.push(listener);
  }

  /** It is done at once, unless it has to wait for `ps`. */
  collect(): void | Promise<void> {
    return this.#processes.whenKnown(PROCESS_AGE_MS, () => this.collectNow());
  }

  /** Makes do with what is known of the processes. */
  collectNow(): void {
    // If the home was deleted and recreated, the inbox now belongs to another collector.
    if (this.#lock.isHeld()) this.#collector.collect();
  }

  /** If the journal can't be written this throws, and the reports are tried again with the next ones. */
  record(reports: readonly Report[]): void {
    this.#unwritten = this.#unwritten.concat(reports);
    try {
      const entries = this.#append(this.#unwritten);
      this.#unwritten = [];
      this.#apply(entries);
    } finally {
      this.#unwritten = this.#unwritten.slice(-MOST_UNWRITTEN);
    }
  }

  /** Writes the reports, or throws and forgets them. */
  recordNow(reports: readonly Report[]): void {
    this.#apply(this.#append(reports));
  }

  /** Away mode ends with the observer, so that a restart never leaves an agent's prompt hidden. */
  get isAway(): boolean {
    return this.#isAway;
  }

  set isAway(on: boolean) {
    this.#isAway = on;
    this.bus.publish("sessions", () => ({ type: "away", on }));
  }

  skip(cause: SkipCause): void {
    this.#skipped.push(cause);
  }

  publish(record: SessionRecord): void {
    const { store } = this;
    this.bus.publish("sessions", () => ({ type: "session", seq: store.seq, session: store.view(record) }));
  }

  /** Tells the subscribers of a change in what can be done with a live session. */
  republish(sessionId: string): void {
    const record = this.store.records.get(sessionId);
    if (record?.end === null) this.publish(record);
  }

  /** Writes what is batched: the counts of skipped input, the session files, and any reports still unwritten. */
  flush(): void {
    countSkipped(this.#paths, this.#skipped.splice(0));
    updateSessionFiles(this.#paths, this.#unfiled.splice(0));
    this.record([]);
  }

  /** Drops expired sessions and saves the snapshot. */
  tidy(now: number): void {
    const expired = this.store.expire(now);
    for (const { id, sessionId, host } of expired) {
      this.bus.publish("sessions", () => ({ type: "removed", session: id }));
      if (host === null) removeSessionFile(this.#paths, sessionFileName(sessionId));
    }
    this.#publishAffected();
    if (this.store.seq === this.#savedSeq && expired.length === 0) return;
    saveSnapshot(this.#paths, this.store, this.#collector.journal.position());
    this.#savedSeq = this.store.seq;
  }

  #append(reports: readonly Report[]): JournalEntry[] {
    if (reports.length > 0 && !this.#lock.isHeld())
      throw new Error(`${this.#paths.home} is no longer this observer's.`);
    return this.#collector.journal.append(reports.map((report) => withRelations(report, this.store.records)));
  }

  #apply(entries: readonly JournalEntry[]): void {
    for (const entry of entries) {
      const changes = this.store.apply(entry);
      this.bus.publish("events", () => ({ type: "event", entry }));
      if (entry.host === null && changesSessionFile(entry)) this.#unfiled.push(entry);
      for (const change of changes) {
        // Each step is published, so that a subscriber misses no state that lasts only a moment.
        if (isListed(change.after)) this.publish(change.after);
        else this.bus.publish("sessions", () => ({ type: "removed", session: change.after.id }));
        for (const listener of this.#listeners) listener(change, entry);
      }
    }
    this.#publishAffected();
  }

  #publishAffected(): void {
    for (const record of this.store.takeAffected()) this.publish(record);
  }
}
