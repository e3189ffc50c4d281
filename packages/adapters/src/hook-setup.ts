import type { Files } from "./evidence.js";
import type { Place } from "./place.js";

export type Json = string | number | boolean | null | Json[] | { [key: string]: Json };

export interface HookEvent {
  /** The agent's name for it. */
  name: string;
  /** The oldest version of the agent that is known to accept it. */
  since?: string;
  /** `turn`: it starts or ends a turn or a session, or needs the user. `request`: fleet may also answer it. */
  role?: "turn" | "request";
  /** For an event with no role: words in its input, such as a tool's name, that mean that it needs the user. */
  asksWith?: readonly string[];
  /** The adapter's plugin reports it too, so its handler gets `standby` wherever that plugin is installed. */
  inPlugin?: boolean;
}

/** Something that keeps installed hooks from running, and that only the user can mend. */
export interface UserStep {
  problem: string;
  remedy: string;
}

export interface InstalledHooks extends Place {
  file: string;
  /** The parsed hook file. */
  settings: unknown;
  /** Where fleet's handlers are: the index in the event's array, and the index within that group. */
  handlers: { event: string; index: number; handlerIndex: number; command: string }[];
  /** The text of another file, or undefined if it can't be read. */
  read(path: string): string | undefined;
  /** The value in another JSON file, which may have comments. Undefined if it can't be read. */
  readJson(path: string): unknown;
  /** The names in a folder. */
  list?(folder: string): string[];
  /** The path with every link followed. */
  realPath(path: string): string;
}

/** Describes a JSON file in which `hooks.EVENT` is an array of handlers, or of groups `{hooks: [handler]}`. */
export interface HookSetup {
  file(place: Place): string;
  /** The file within a repository, for agents that take `--repo`. */
  repoFile?: string;
  /** The top-level key that holds the events. @default "hooks" */
  key?: string;
  /** Whether the agent accepts comments in the file. @default false */
  comments?: boolean;
  /** Whether the agent accepts a byte-order mark. If not, install strips it and remove restores it. @default false */
  byteOrderMark?: boolean;
  /** Whether the agent trusts a hook by its place in the file, so that no group may move. @default false */
  positional?: boolean;
  /** Top-level keys that a new file starts with. */
  base?: Record<string, Json>;
  events: readonly HookEvent[];
  /** The item for an event's array. It must never change between releases: an agent may trust a hash of it. */
  entry(command: string, event: HookEvent): Json;
  /** A field that makes the agent pass over a handler, which other agents that read this file still run. */
  standby?: { key: string; value: string };
  userSteps?(installed: InstalledHooks): UserStep[];
}

/** Longer than any time for which fleet holds a request. */
export const REQUEST_TIMEOUT_SECONDS = 86_400;

export interface SilentProcess {
  pid: number;
  argv: readonly string[];
  place: Place;
  /** The folder to which hooks must be able to write. */
  inbox: string;
}

/** How to tell that a process should have sent an event by now, and why it has sent none. */
export interface Silence {
  /** Its first hook fires as it starts. */
  reportsAtStart?: boolean;
  /** Otherwise: a file that is written with each prompt that this process takes. */
  promptLog?(process: SilentProcess, files: Files): string | undefined;
  /** A cause that its command line shows. */
  cause?(process: SilentProcess): UserStep | undefined;
  /** What to try where it shows none. */
  remedy?(process: SilentProcess): string;
}
