import { unlinkSync } from "node:fs";
import { join } from "node:path";
import type { Adapter } from "@fleet/adapters";
import type { JournalEntry } from "@fleet/protocol";
import type { SessionRecord } from "@fleet/state";
import { type FleetPaths, type ProcessInspector, unlessUnavailable } from "@fleet/system";
import { listInbox, type SkipCause } from "./inbox/files.js";
import { readInbox } from "./inbox/read.js";
import type { Report } from "./intake/complete.js";
import { withRelations } from "./intake/relations.js";
import { countSkipped } from "./journal/skipped.js";
import { BATCH_BYTES, formatEntry, type JournalWriter, openJournal } from "./journal/writer.js";

export interface CollectorOptions {
  paths: FleetPaths;
  adapters: readonly Adapter[];
  /** True for a hook client, which has only some adapters. It leaves input that it can't read in the inbox. */
  partial?: boolean;
  minimumSeq?: number;
  /** The sessions that are known so far. */
  records?: ReadonlyMap<string, SessionRecord>;
  processes?: ProcessInspector;
  /** Called after each batch is in the journal. */
  onEntries(entries: JournalEntry[]): void;
  /** Called for input that is left for another adapter, with the name of the hook that it came through. */
  onLeft?(tool: string): void;
}

export interface Collector {
  journal: JournalWriter;
  /** Moves the inbox into the journal. Returns how many files are still being written. */
  collect(): number;
}

/** One collector runs at a time. The observer keeps this lock for as long as it lives. */
export const collectorLock = (paths: FleetPaths): string => join(paths.locks, "collector");
/** An observer takes this lock first. Clients then stop waiting for the collector's lock, so they can't starve it. */
export const observerLock = (paths: FleetPaths): string => join(paths.locks, "observer");

const remove = (path: string): void => unlessUnavailable(() => unlinkSync(path));

/** The caller must hold `collectorLock`. */
export function openCollector({
  paths,
  adapters,
  partial = false,
  minimumSeq,
  records = new Map(),
  processes,
  onEntries,
  onLeft,
}: CollectorOptions): Collector {
  const journal = openJournal(paths, minimumSeq);
  // The last collector may have died between writing a batch and deleting its sources.
  for (const file of listInbox(paths)) if (journal.has(file.id)) remove(file.path);

  function collect(): number {
    const newBatch = () => ({ reports: [] as Report[], sources: [] as string[], skipped: [] as SkipCause[], bytes: 0 });
    let batch = newBatch();
    let incomplete = 0;
    function flush(): void {
      const entries = journal.append(batch.reports.map((report) => withRelations(report, records, processes)));
      batch.sources.forEach(remove);
      countSkipped(paths, batch.skipped);
      batch = newBatch();
      if (entries.length > 0) onEntries(entries);
    }
    for (const item of readInbox(paths, adapters, !partial, listInbox(paths), processes)) {
      if ("left" in item && (partial || item.left === "incomplete")) {
        if (item.left === "incomplete") incomplete++;
        if (item.tool) onLeft?.(item.tool);
        continue;
      }
      if ("reports" in item) {
        batch.reports.push(...item.reports);
        for (const report of item.reports) batch.bytes += Buffer.byteLength(formatEntry(report));
      } else batch.skipped.push("skipped" in item ? item.skipped : "unknown_tool");
      batch.sources.push(item.file.path);
      if (batch.bytes >= BATCH_BYTES) flush();
    }
    flush();
    return incomplete;
  }

  return { journal, collect };
}
