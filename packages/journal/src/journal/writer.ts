import { closeSync, fstatSync, ftruncateSync, openSync, readSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { JournalEntry } from "@fleet/protocol";
import { type FleetPaths, unlessUnavailable } from "@fleet/system";
import type { Report } from "../intake/complete.js";
import { type JournalPosition, listSegments, readSegment, removeOldSegments, segmentName } from "./segments.js";

export interface JournalWriter {
  /** Writes all of the reports that are new, or throws and writes none. */
  append(reports: readonly Report[]): JournalEntry[];
  /** Whether one of the latest entries has this id. */
  has(id: string): boolean;
  position(): JournalPosition & { seq: number };
}

/**
 * A collector deletes inbox files after each batch of about this size. After a crash, the ids of any files that were
 * journalled but not deleted are then within the journal's last `TAIL_BYTES`.
 */
export const BATCH_BYTES = 128 * 1024;
const TAIL_BYTES = 4 * BATCH_BYTES;
const SEGMENT_BYTES = 8 * 1024 * 1024;
const REMEMBERED_IDS = 8192;

const dayOf = (time: number): number => Math.floor(time / 86_400_000);

export function formatEntry(entry: Report | JournalEntry): string {
  const stored: Record<string, unknown> = {};
  for (const key in entry) {
    const value = entry[key as keyof Report];
    if (value !== null) stored[key] = value;
  }
  return `${JSON.stringify(stored)}\n`;
}

function endsTorn(fd: number, size: number): boolean {
  const last = Buffer.alloc(1);
  return size > 0 && readSync(fd, last, 0, 1, size - 1) === 1 && last[0] !== 10;
}

/** Returns the file's new size. */
function appendWhole(path: string, text: string): number {
  const fd = openSync(path, "a+", 0o600);
  const { size } = fstatSync(fd);
  try {
    writeFileSync(fd, endsTorn(fd, size) ? `\n${text}` : text);
    return fstatSync(fd).size;
  } catch (error) {
    unlessUnavailable(() => ftruncateSync(fd, size));
    throw error;
  } finally {
    closeSync(fd);
  }
}

/** The caller must hold the collector's lock. `seq` continues from the journal's end, or `minimumSeq` if higher. */
export function openJournal(paths: FleetPaths, minimumSeq = 0): JournalWriter {
  let segment = listSegments(paths).at(-1) ?? null;
  const stats = segment ? statSync(join(paths.journal, segment)) : undefined;
  let size = stats?.size ?? 0;
  let day = dayOf(stats?.mtimeMs ?? 0);
  let seq = Math.max(minimumSeq, Number.parseInt(segment ?? "1", 10) - 1);
  const ids = new Set<string>();
  for (const entry of segment ? readSegment(paths, segment, -TAIL_BYTES) : []) {
    seq = Math.max(seq, entry.seq);
    if (entry.id) ids.add(entry.id);
  }

  function remember(id: string): void {
    ids.add(id);
    if (ids.size > REMEMBERED_IDS) ids.delete(ids.values().next().value as string);
  }

  function append(reports: readonly Report[]): JournalEntry[] {
    const at = Date.now();
    const entries = reports
      .filter(({ id }) => !id || !ids.has(id))
      .map((report, index) => ({ v: 1 as const, seq: seq + index + 1, at, id: null, ...report }));
    if (entries.length === 0) return entries;
    const target = segment !== null && size < SEGMENT_BYTES && dayOf(at) === day ? segment : segmentName(seq + 1);
    size = appendWhole(join(paths.journal, target), entries.map(formatEntry).join(""));
    if (target !== segment) unlessUnavailable(() => removeOldSegments(paths, at));
    segment = target;
    day = dayOf(at);
    seq += entries.length;
    for (const { id } of entries) if (id) remember(id);
    return entries;
  }

  return { append, has: (id) => ids.has(id), position: () => ({ segment, offset: size, seq }) };
}
