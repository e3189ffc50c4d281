import type { Place } from "./place.js";

/** How a conversation source looks at the disk. What is missing or damaged is empty, or undefined. */
export interface TranscriptFiles {
  /**
   * The values in a file of JSON lines, from the last to the first, with undefined for a damaged line. Only as much is
   * read as is iterated. `end` is the byte before which to start.
   */
  lastLines(path: string, end?: number): Iterable<unknown>;
  /** The names in a folder, sorted. */
  list(folder: string): string[];
  /** A small file, whole. */
  text(path: string): string | undefined;
  /** The rows of a `select` in an SQLite database. Needs `isDatabase`. */
  query(database: string, sql: string, ...values: (string | number)[]): unknown[];
}

/** Whose conversation is meant. Both ids have only letters, digits, `_` and `-`. */
export interface ConversationOwner extends Place {
  sessionId: string;
  /** The `transcript_path` of the session's hooks, if they gave one. */
  transcriptPath: string | undefined;
  /** Set to ask for a subagent's conversation, by the id that one of the session's results named. */
  subagent: string | undefined;
}

export interface TextPart {
  type: "prompt" | "answer" | "compaction" | "error" | "interruption";
  text: string;
  /** Unix milliseconds. */
  at?: number | null;
  /** Neighbouring parts with the same type and the same `pieceOf` are pieces of one text. */
  pieceOf?: string | null;
}

export interface CallPart {
  type: "call";
  id: string;
  /** As `summarize` and `describe` take them. */
  name: string;
  input: unknown;
  at?: number | null;
}

/** What came of the call with this id. A call may have several; for each field, the newest that has it counts. */
export interface ResultPart {
  type: "result";
  id: string;
  /** Leave it out while the call runs. */
  failed?: boolean | null;
  output?: string | null;
  /** Unified diffs. Without any, the call shows the changes that `describe` finds in its input. */
  diffs?: { path: string; patch: string }[] | null;
  subagent?: string | null;
}

/** A sentence for the user, on something that can't be read. */
export interface NotePart {
  type: "note";
  text: string;
}

export type TranscriptPart = TextPart | CallPart | ResultPart | NotePart;

/** Reads a session's conversation from the agent's own files. */
export interface ConversationSource {
  /** The file that holds its end. fleet reads it again when that file has changed. */
  locate(owner: ConversationOwner, files: TranscriptFiles): string | undefined;
  /** The live branch, newest first, so that a result comes before its call. Write it as a generator: fleet stops early. */
  read(file: string, owner: ConversationOwner, files: TranscriptFiles): Iterable<TranscriptPart>;
  /** What the agent calls the task. Not needed if events carry `agent_title`. */
  title?(file: string, owner: ConversationOwner, files: TranscriptFiles): string | undefined;
  /** The file is an SQLite database. */
  isDatabase?: boolean;
}
