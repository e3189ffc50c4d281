import { join } from "node:path";
import { setImmediate as letOthersRun } from "node:timers/promises";
import { parseEntry } from "@fleet/protocol/internal";
import { type Folded, foldIn, type SessionRecord } from "@fleet/state";
import { type FleetPaths, jsonLines, readRange, unlessUnavailable } from "@fleet/system";
import { listSegments } from "./journal/segments.js";

/** The sessions whose id starts so, folded from all that the journal still has of them. Only their lines are parsed. */
export async function foldPastSessions(paths: FleetPaths, idStart: string): Promise<SessionRecord[]> {
  const mark = `"session_id":${JSON.stringify(idStart).slice(0, -1)}`;
  const folded: Folded = { records: new Map(), seq: 0 };
  for (const segment of listSegments(paths)) {
    const bytes = unlessUnavailable(() => readRange(join(paths.journal, segment), 0)) ?? Buffer.alloc(0);
    for (let at = bytes.indexOf(mark); at >= 0; ) {
      const end = bytes.indexOf(10, at) + 1 || bytes.length;
      const [entry] = [...jsonLines(bytes.subarray(bytes.lastIndexOf(10, at) + 1, end))].map(parseEntry);
      if (entry) foldIn(folded, entry);
      at = bytes.indexOf(mark, end);
    }
    await letOthersRun();
  }
  return [...folded.records.values()];
}
