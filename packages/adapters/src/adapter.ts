import type { EventInput, FileChange, RequestDetail } from "@fleet/protocol";
import type { Answers } from "./answers.js";
import type { Daemon, PluginSetup } from "./channel.js";
import type { ConversationSource } from "./conversation.js";
import type { Evidence } from "./evidence.js";
import type { ExtensionSetup } from "./extension.js";
import type { EditedText } from "./helpers/file-changes.js";
import type { HistorySource } from "./history.js";
import type { HookSetup, Silence } from "./hook-setup.js";
import type { Launcher, Opening } from "./launch.js";
import type { Place } from "./place.js";

export interface HookInput extends Place {
  /** The JSON that the agent wrote to the hook's stdin. */
  payload: unknown;
  /** The event that the hook was registered for, where the command names one. */
  event: string | undefined;
}

/** `shared` is a daemon that runs hooks for many terminals, so its pid and variables identify no session. */
export type ProcessRole = "agent" | "headless" | "shared";

/** All that fleet knows about one agent. Its functions do no I/O. */
export interface Adapter {
  apiVersion: 1;
  /** Lower case; used in session ids and commands. */
  name: string;
  /** For people, with capitals and spaces. */
  label: string;
  /** Written from the agent's documentation, and not run against the real agent. `fleet hooks status` says so. */
  untested?: boolean;
  /** This agent is assumed when a file or socket line from claude-code-fleet names no agent. */
  isDefault?: boolean;
  /** The executable to look for on the PATH. It is asked for `--version`. */
  program?: string;
  /** Variables that the hook passes on, such as the one that moves the agent's folder. Never a secret. */
  variables?: readonly string[];
  /** Where the agent keeps its settings. */
  folder?(place: Place): string;
  /** Commands in a settings file, or a file that the agent loads. */
  hooks?: HookSetup | ExtensionSetup;
  /** Turns hook input into canonical events: none if it is of no interest, undefined if it is unusable. */
  normalize(input: HookInput): EventInput[] | undefined;
  /** Whether this agent wrote the input. Needed where agents run each other's hooks. */
  recognizes?(input: HookInput): boolean;
  /** A tool call in one line, such as `Bash: npm test`. */
  summarize?(toolName: string, input: unknown): string;
  /** A tool call in full, for the user who has to approve it. */
  describe?(toolName: string, input: unknown): Partial<RequestDetail> | undefined;
  /** Applies an `edit` from `describe` to the file's text. Undefined if the edit doesn't match that text. */
  applyEdit?(change: FileChange, text: string): EditedText | undefined;
  /** What a process with these arguments is to this agent. Undefined for any other program. */
  processRole?(argv: readonly string[]): ProcessRole | undefined;
  silence?: Silence;
  history?: HistorySource;
  /** For a process that only shows a session which runs in the background: the start of that session's id. */
  attachesTo?(argv: readonly string[]): string | undefined;
  /** For a program that starts itself again with the same arguments: a variable that only the second process has. */
  relaunchVariable?: string;
  /** Other sources of the session's state, for changes that fire no hook. */
  evidence?: Evidence;
  /** Without it, the conversation is what the journal has kept. */
  conversation?: ConversationSource;
  answers?: Answers;
  /** Lets fleet prompt and interrupt it in any terminal. An extension in `hooks` can take orders itself. */
  plugin?: PluginSetup;
  /** Does the same for the sessions whose hooks a shared daemon runs. */
  daemon?: Daemon;
  /** For `fleet run`. Needs `program`. */
  launch?: Launcher;
  /** For `fleet new` and `fleet resume`. Needs `program`. */
  opening?: Opening;
}
