import type { LimitWindow } from "@fleet/protocol";
import type { TranscriptFiles } from "./conversation.js";
import type { Place } from "./place.js";

export interface HistoryFile {
  path: string;
  /** `lines`: JSON lines, to which the agent appends. `text`: a small file. `database`: SQLite. */
  kind: "lines" | "text" | "database";
}

/** What is known of a session. Each field may come in a fact of its own, from any file. The latest counts. */
export interface SessionFact {
  type: "session";
  session: string;
  /** The file that `conversation.read` takes. Only a session that has one is listed. */
  transcriptPath?: string | null;
  cwd?: string | null;
  branch?: string | null;
  /** The agent's own title, and the one that the user gave. */
  title?: string | null;
  givenTitle?: string | null;
  /** For a subagent with an id of its own. It isn't listed, and its requests count for that session. */
  parent?: string | null;
  /** For a subagent whose requests are also among its parent's. */
  isInParent?: boolean | null;
  /** The whole input of the main thread's latest request, and the most that it may be. */
  contextTokens?: number | null;
  contextWindow?: number | null;
}

export interface TextFact {
  type: "prompt" | "answer";
  session: string;
  text: string;
  /** Unix milliseconds. */
  at: number;
  /** It goes on from the text before it, with no break. */
  continues?: boolean;
}

export interface UsageFact {
  type: "usage";
  session: string;
  /** The same in every copy of this request, in any file. Of those, the largest counts once. */
  key: string;
  at: number;
  /** Empty where the record doesn't name it. The session's model at that time is then taken. */
  model: string;
  /** Never with cached tokens. */
  input: number;
  cacheRead: number;
  cacheWrite: number;
  /** The part of `cacheWrite` that is kept for an hour, at a higher price. */
  cacheWrite1h?: number;
  /** With reasoning. */
  output: number;
  /** How many requests it sums up. @default 1 */
  requests?: number;
}

export interface LimitsFact {
  type: "limits";
  session: string;
  at: number;
  windows: LimitWindow[];
}

export type HistoryFact = SessionFact | TextFact | UsageFact | LimitsFact;

/** A file that is being read. `memory` lasts from one line to the next, and is stored as JSON between two runs. */
export interface HistoryReading {
  path: string;
  memory: Record<string, string | number | boolean | null | undefined>;
}

/** Reads every session that an agent keeps, for `fleet history` and `fleet usage`. */
export interface HistorySource {
  /** With `only`, the start of a session's id, it may leave out the files that are not about that session. */
  find(place: Place, files: Pick<TranscriptFiles, "list">, only?: string): HistoryFile[];
  /** Takes the value of each line in turn, or a small file's text. */
  read?(value: unknown, reading: HistoryReading, files: Pick<TranscriptFiles, "text">): HistoryFact[];
  /** A line whose first 500 bytes match is not parsed. Most of a transcript is the output of tools. */
  ignoredLines?: RegExp;
  database?: {
    /** Its sessions. One is read again when its `revision` has changed. */
    sessions(path: string, files: Pick<TranscriptFiles, "query">): { id: string; revision: string }[];
    read(path: string, session: string, files: Pick<TranscriptFiles, "query">): HistoryFact[];
  };
}
