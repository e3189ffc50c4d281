import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { setImmediate as letOthersRun } from "node:timers/promises";
import type { JournalEntry } from "@fleet/protocol";
import { parseEntry } from "@fleet/protocol/internal";
import { type FleetPaths, jsonLines, listFolder, readRange, unlessUnavailable } from "@fleet/system";

export const RETENTION_MS = 30 * 24 * 3_600_000;

export interface JournalPosition {
  segment: string | null;
  offset: number;
}

/** A segment is named for its first `seq`, so names sort in the journal's order. */
export const segmentName = (firstSeq: number): string => `${String(firstSeq).padStart(12, "0")}.jsonl`;

export const listSegments = (paths: FleetPaths): string[] =>
  listFolder(paths.journal)
    .filter((name) => /^\d{12}\.jsonl$/.test(name))
    .sort();

const changedAt = (paths: FleetPaths, segment: string): number =>
  statSync(join(paths.journal, segment), { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** The entries of a segment from a byte offset, which counts from the end if negative. Torn lines are passed over. */
export function* readSegment(paths: FleetPaths, segment: string, offset: number): Generator<JournalEntry> {
  const bytes = unlessUnavailable(() => readRange(join(paths.journal, segment), offset));
  for (const value of bytes ? jsonLines(bytes) : []) {
    const entry = parseEntry(value);
    if (entry) yield entry;
  }
}

/** Entries in order, from a position, or from the first segment that was written to after `changedSince`. */
export function* readJournal(
  paths: FleetPaths,
  { segment: first = null, offset = 0, changedSince = 0 }: Partial<JournalPosition> & { changedSince?: number } = {},
): Generator<JournalEntry> {
  for (const segment of listSegments(paths)) {
    if ((first !== null && segment < first) || changedAt(paths, segment) < changedSince) continue;
    yield* readSegment(paths, segment, segment === first ? offset : 0);
  }
}

/**
 * The last segment is always kept, because the next `seq` is derived from it. Age is counted from the end of the one
 * before it, so that a clock which is wrong for a moment deletes nothing.
 */
export function removeOldSegments(paths: FleetPaths, clock: number): void {
  const closed = listSegments(paths).slice(0, -1);
  const now = Math.min(clock, changedAt(paths, closed.at(-1) ?? ""));
  for (const segment of closed) {
    if (now - changedAt(paths, segment) > RETENTION_MS) rmSync(join(paths.journal, segment), { force: true });
  }
}

/** The entries whose lines hold one of the marks, in order. No other line is parsed. */
export async function* entriesWith(
  paths: FleetPaths,
  marks: readonly string[],
  changedSince = 0,
): AsyncGenerator<JournalEntry> {
  for (const segment of listSegments(paths).filter((name) => changedAt(paths, name) >= changedSince)) {
    const bytes = unlessUnavailable(() => readRange(join(paths.journal, segment), 0)) ?? Buffer.alloc(0);
    const starts = new Set<number>();
    for (const mark of marks)
      for (let at = bytes.indexOf(mark); at >= 0; at = bytes.indexOf(mark, at + 1))
        starts.add(bytes.lastIndexOf(10, at) + 1);
    for (const start of [...starts].sort((a, b) => a - b)) {
      const [entry] = [...jsonLines(bytes.subarray(start, bytes.indexOf(10, start) + 1 || bytes.length))].map(
        parseEntry,
      );
      if (entry) yield entry;
    }
    await letOthersRun();
  }
}

const RECENT_BYTES = 2 * 1024 * 1024;

/** The journal's last few thousand entries. */
export function recentEntries(paths: FleetPaths): JournalEntry[] {
  const [last, earlier] = listSegments(paths).reverse().slice(0, 2);
  const entries = last ? [...readSegment(paths, last, -RECENT_BYTES)] : [];
  const isWhole = entries[0]?.seq === Number.parseInt(last ?? "", 10);
  return earlier && isWhole ? [...readSegment(paths, earlier, -RECENT_BYTES), ...entries] : entries;
}
