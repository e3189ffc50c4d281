import { createHash } from "node:crypto";
import { join } from "node:path";
import { type JournalEntry, SnapshotFile } from "@fleet/protocol";
import { type Folded, foldIn, isExpired, RECORD_VERSION, type SessionRecord } from "@fleet/state";
import { type FleetPaths, listFolder, readJson, readRange, unlessUnavailable, writeJson } from "@fleet/system";
import { type JournalPosition, readJournal } from "./journal/segments.js";

const snapshotPath = (paths: FleetPaths): string => join(paths.journal, "snapshot.json");

const ENTRIES_PER_EXPIRY = 512;
/** The sessions that have only just expired are left to the caller, which has more to clear away. */
const EXPIRY_SLACK_MS = 3_600_000;
const DIGESTED_JOURNAL_BYTES = 256;

/** The digest covers the journal's last bytes, so that a truncated or replaced journal invalidates the snapshot. */
function digestOf(paths: FleetPaths, { seq, segment, offset, sessions }: Omit<SnapshotFile, "digest">): string {
  const hash = createHash("sha256").update(JSON.stringify([seq, segment, offset, sessions]));
  if (segment && listFolder(paths.journal).includes(segment) && Number.isSafeInteger(offset)) {
    const start = Math.max(0, offset - DIGESTED_JOURNAL_BYTES);
    hash.update(unlessUnavailable(() => readRange(join(paths.journal, segment), start, offset - start)) ?? "");
  }
  return hash.digest("hex");
}

/** With a snapshot, start-up time depends on the number of live sessions and not on the journal's length. */
export function saveSnapshot(
  paths: FleetPaths,
  { records, seq }: { records: ReadonlyMap<string, SessionRecord>; seq: number },
  position: JournalPosition,
): void {
  const snapshot = { ...position, version: RECORD_VERSION, seq, sessions: [...records.values()] };
  writeJson(snapshotPath(paths), { ...snapshot, digest: digestOf(paths, snapshot) } satisfies SnapshotFile);
}

/** Folds the journal, from the snapshot on if there is an intact one of this version. */
export function foldJournal(paths: FleetPaths, onEntry?: (entry: JournalEntry) => void): Folded {
  const stored = SnapshotFile.safeParse(readJson(snapshotPath(paths))).data;
  const snapshot = stored?.version === RECORD_VERSION && stored.digest === digestOf(paths, stored) ? stored : undefined;
  const sessions = (snapshot?.sessions ?? []) as SessionRecord[];
  const folded = { records: new Map(sessions.map((record) => [record.id, record])), seq: snapshot?.seq ?? 0 };
  for (const entry of readJournal(paths, snapshot)) {
    if (entry.seq <= folded.seq) continue;
    foldIn(folded, entry);
    onEntry?.(entry);
    // A step may look at every session, so those that have long left the list must not pile up.
    if (entry.seq % ENTRIES_PER_EXPIRY === 0)
      for (const record of folded.records.values())
        if (isExpired(record, entry.at - EXPIRY_SLACK_MS)) folded.records.delete(record.id);
  }
  return folded;
}
