import { statSync } from "node:fs";
import { join } from "node:path";
import type { JournalEntry } from "@fleet/protocol";
import { parseEntry } from "@fleet/protocol/internal";
import { type FleetPaths, jsonLines, readRange, unlessUnavailable } from "@fleet/system";
import { listSegments } from "./segments.js";

/**
 * Each call gives the entries that no earlier call gave, in order. It takes no lock and needs no observer. It starts at
 * the journal's end, or with the first segment that was written to after `changedSince`.
 */
export function tailJournal(paths: FleetPaths, changedSince?: number): () => Generator<JournalEntry> {
  const statOf = (name: string) => unlessUnavailable(() => statSync(join(paths.journal, name)));
  const bytesOf = (name: string, start: number): Buffer =>
    unlessUnavailable(() => readRange(join(paths.journal, name), start)) ?? Buffer.alloc(0);
  const wholeLines = (bytes: Buffer): Buffer => bytes.subarray(0, bytes.lastIndexOf(10) + 1);
  const endOf = (name: string): number => wholeLines(bytesOf(name, 0)).length;
  const isPast = (name: string): boolean => changedSince === undefined || (statOf(name)?.mtimeMs ?? 0) < changedSince;

  const present = listSegments(paths);
  const firstWanted = present.find((name) => !isPast(name));
  let segment = firstWanted ?? present.at(-1) ?? "";
  let offset = firstWanted || !segment ? 0 : endOf(segment);

  return function* () {
    // Listed before any is read: a segment that has a successor is complete.
    const segments = listSegments(paths);
    // If the journal was deleted, start from the beginning. If it shrank, the writer rolled back a failed write.
    if (!segments.some((name) => name >= segment)) [segment, offset] = ["", 0];
    else if ((statOf(segment)?.size ?? 0) < offset) offset = endOf(segment);
    for (const name of segments.filter((candidate) => candidate >= segment)) {
      if (name !== segment) [segment, offset] = [name, 0];
      const lines = wholeLines(bytesOf(name, offset));
      offset += lines.length;
      for (const value of jsonLines(lines)) {
        const entry = parseEntry(value);
        if (entry) yield entry;
      }
    }
  };
}
