import type { JournalEntry } from "@fleet/protocol";
import type { SessionRecord } from "./record.js";
import { reduce } from "./reduce.js";

export interface Change {
  before: SessionRecord | undefined;
  after: SessionRecord;
}

/**
 * What an entry changes. One that makes the reducer throw changes nothing: it stays in the journal, and would otherwise
 * stop every start from then on.
 */
export function changesOf(
  records: ReadonlyMap<string, SessionRecord>,
  entry: JournalEntry,
  onFault?: (error: unknown) => void,
): Change[] {
  try {
    return reduce(records, entry).map((after) => ({ before: records.get(after.id), after }));
  } catch (error) {
    onFault?.(error);
    return [];
  }
}

/** The sessions as of one entry of the journal. */
export interface Folded {
  records: Map<string, SessionRecord>;
  seq: number;
}

/** Applies one more entry to `folded`. */
export function foldIn(folded: Folded, entry: JournalEntry): Change[] {
  const changes = changesOf(folded.records, entry);
  for (const { after } of changes) folded.records.set(after.id, after);
  folded.seq = Math.max(folded.seq, entry.seq);
  return changes;
}
