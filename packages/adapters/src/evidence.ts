import type { EventInput, RequestKind } from "@fleet/protocol";
import type { Place } from "./place.js";

/** Every source is optional. One that is absent or has changed shape leaves the hooks in charge. */
export interface Evidence {
  status?: StatusSource;
  transcript?: TranscriptSource;
  sharedLog?: SharedLogSource;
  pane?: PaneSource;
  /** It starts an approved command as a child of the process that runs its hooks. */
  spawnsCommands?: boolean;
  /** Asked about a new process that has not reported: what a dialog that holds up its start wants, in a sentence. */
  startDialog?(process: StartingProcess, files: Pick<Files, "json">): string | undefined;
}

export interface StartingProcess {
  cwd: string;
  place: Place;
  /** The text of its pane, in tmux. */
  screen: string | undefined;
}

/** How a status source looks at the disk. What can't be read is undefined, or empty. */
export interface Files {
  json(path: string): unknown;
  changedAt(path: string): number | undefined;
  /** The files that the process has open, on systems that tell. */
  opened(): string[];
}

/** The session that a process has open. Without `status`, it is a new session that has replaced the previous one. */
export interface Sighting
  extends Pick<
    EventInput,
    "cwd" | "title" | "transcript_path" | "headless" | "request_kind" | "summary" | "background"
  > {
  session_id: string;
  /** Since when this has been so. */
  timestamp: number;
  status?: "working" | "waiting" | "idle";
  /** The process's start in clock ticks, if the file tells, in case its pid has been reused. */
  startTicks?: string;
}

/** Files in which the agent keeps what each of its processes is doing. They are read when their folder changes. */
export interface StatusSource {
  folder(place: Place): string;
  /** For a folder with one file per process: the pid that a file belongs to. */
  pidOf?(fileName: string): number | undefined;
  read(process: { pid: number; place: Place }, files: Files): Sighting | undefined;
}

/** A file of JSON lines that the agent appends to. Events name it in `transcript_path`. */
export interface TranscriptSource {
  /** The events that one line stands for, each with its `timestamp`. */
  read(line: unknown): EventInput[];
  /**
   * Whether a line shows the agent at work, or a turn over with all its hooks. With it, a `Stop` hook ends a turn only
   * once this file agrees.
   */
  progress?(line: unknown): { status: "working" | "idle"; timestamp: number } | undefined;
  /** For a line with the session's settings: whether its permission requests go to a reviewer before the user. */
  hasReviewer?(line: unknown): boolean | undefined;
  /** No hook reports a failed turn. With no observer, the hook's client then follows this file until the turn ends. */
  isOnlySignOfFailure?: boolean;
  /** It adds nothing to the hooks, so it is read only for a session that they don't report. */
  onlyWithoutHooks?: boolean;
  /** The last message is only here, and may land this many milliseconds after the turn's hook. */
  lastMessageLag?: number;
  /** The agent fires the same hook for failed and finished turns. After a failure, this file ends in `StopFailure`. */
  revealsFailures?: boolean;
}

/** A file of JSON lines that all of the agent's sessions append to. It is read while one of them is at work. */
export interface SharedLogSource {
  file(place: Place): string;
  /** The events that one line stands for, each with its `session_id` and `timestamp`. */
  read(line: unknown): EventInput[];
}

/** The last resort, for a session in tmux. */
export interface PaneSource {
  /** Asked while the session waits: the kind of open dialog, `none`, or undefined if the screen doesn't tell. */
  dialog?(pane: { title: string; text: string }): RequestKind | "none" | undefined;
  /** Whether the pane shows a new, empty conversation. Only for an agent that reports one in no other way. */
  isBlank?(pane: { title: string; text: string }): boolean;
}
