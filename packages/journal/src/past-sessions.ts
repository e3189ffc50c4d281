import { type Folded, foldIn, type SessionRecord } from "@fleet/state";
import type { FleetPaths } from "@fleet/system";
import { entriesWith } from "./journal/segments.js";

/** The sessions whose ids start so, folded from all that the journal still has of them. */
export async function foldPastSessions(paths: FleetPaths, ...idStarts: string[]): Promise<SessionRecord[]> {
  const marks = idStarts.map((start) => `"session_id":${JSON.stringify(start).slice(0, -1)}`);
  const folded: Folded = { records: new Map(), seq: 0 };
  for await (const entry of entriesWith(paths, marks)) foldIn(folded, entry);
  return [...folded.records.values()];
}
