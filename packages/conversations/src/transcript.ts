import { statSync } from "node:fs";
import type { Adapter, ConversationOwner, TranscriptFiles, TranscriptPart } from "@fleet/adapters";
import { oneLine } from "@fleet/protocol";
import { messageOf } from "@fleet/protocol/internal";
import { listFolder, readText, unlessUnavailable } from "@fleet/system";
import { lastLines } from "./last-lines.js";
import { loadSqlite } from "./sqlite.js";

/** One session's transcript, or one subagent's. */
export interface Transcript {
  adapter: Adapter;
  file: string;
  /** Changes whenever the file does. */
  revision: string;
  /** Sentences on what could not be read so far. */
  notes: Set<string>;
  /** Newest first. It never throws: a failure ends it, and leaves a note. */
  parts(): Promise<Iterable<TranscriptPart>>;
  title(): Promise<string | undefined>;
}

/** An id comes from outside, and becomes part of a path. */
const PLAIN_ID = /^[\w-]+$/;

function refuseQuery(): never {
  throw new Error("its adapter doesn't set conversation.isDatabase");
}

/** Undefined if the adapter reads no conversations, or the file isn't there. */
export function openTranscript(adapter: Adapter | undefined, owner: ConversationOwner): Transcript | undefined {
  const source = adapter?.conversation;
  if (!source || !PLAIN_ID.test(owner.sessionId + (owner.subagent ?? ""))) return undefined;
  const notes = new Set<string>();
  const files: TranscriptFiles = {
    lastLines: (path, end) => lastLines(path, end, (note) => notes.add(note)),
    list: (folder) => listFolder(folder).sort(),
    text: readText,
    query: refuseQuery,
  };
  const file = source.locate(owner, files);
  const statOf = (path: string) => unlessUnavailable(() => statSync(path, { throwIfNoEntry: false }));
  const stats = file && !file.includes("\0") ? statOf(file) : undefined;
  if (!file || !stats?.isFile()) return undefined;

  const withDatabase = async (): Promise<TranscriptFiles> =>
    source.isDatabase ? { ...files, query: await loadSqlite() } : files;
  function* parts(read: () => Iterable<TranscriptPart>): Generator<TranscriptPart> {
    try {
      yield* read();
    } catch (error) {
      notes.add(`The rest of its transcript can't be read: ${oneLine(messageOf(error)).replace(/\.$/, "")}.`);
    }
  }
  const versions = [stats, source.isDatabase ? statOf(`${file}-wal`) : undefined];
  return {
    adapter,
    file,
    revision: versions.map((each) => `${each?.ino}-${each?.size}-${each?.mtimeMs}`).join(),
    notes,
    parts: () => withDatabase().then((all) => parts(() => source.read(file, owner, all))),
    title: async () => source.title?.(file, owner, await withDatabase()),
  };
}
