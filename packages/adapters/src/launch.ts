import type { Place } from "./place.js";

/** A profile, ready to use. `env` is the user's shell environment, which the profile must override. */
export interface LaunchInput extends Place {
  model: string | undefined;
  /** Never put it in the arguments, which all users can read. With no key and no URL, use the agent's login. */
  key: string | undefined;
  /** The user's own credentials must never be sent to this URL, even when the profile has no key. */
  baseUrl: string | undefined;
  /** Already among `variables`, as HTTP_PROXY and HTTPS_PROXY in both cases. */
  proxy: string | undefined;
  /** Turn the permission prompts off. */
  yolo: boolean;
  /** The profile's `env`, the proxy and FLEET_MODEL_NAME. They are set last, and win over the fields above. */
  variables: Readonly<Record<string, string>>;
  /** The profile's arguments, then the user's. */
  args: readonly string[];
  /** Where the recipe's `files` will be. Only the user can enter it. */
  privateFolder: string;
  /** The JSON in a file, which may have comments. Undefined if it can't be read or parsed. */
  readJson(path: string): unknown;
}

export interface LaunchRecipe {
  /** All arguments after the program's name, including the input's `args`. */
  args: string[];
  /** Variables to set. An undefined value sets nothing. */
  set?: Record<string, string | undefined>;
  /** Inherited variables to remove, before any is set. */
  unset?: readonly string[];
  /** Text by file name. Each is written 0600 in `privateFolder`, and removed when the agent ends. */
  files?: Record<string, string>;
}

/** How to start the adapter's `program` with a profile. */
export interface Launcher {
  /** Throws a `FleetError` for a profile that the agent can't honour. */
  recipe(input: LaunchInput): LaunchRecipe;
  /** Whether the agent, given these arguments, does one job and ends with no one at the keyboard. */
  isHeadless(args: readonly string[]): boolean;
  /** Of the `NAME=VALUE` arguments, the names that sound secret but aren't. A dry run shows their values. */
  plainSettings?: RegExp;
}

/** The arguments with which the adapter's `program` opens a session at a terminal. */
export interface Opening {
  /** For a first prompt. It must arrive as text, even if it starts with a dash or is the name of a subcommand. */
  withPrompt(prompt: string): string[];
  /** They go before the user's own arguments. */
  resume?(sessionId: string): string[];
  /** The same, for a copy of the session that has an id of its own. */
  fork?(sessionId: string): string[];
  /** The flags that turn its permission prompts off. `--yolo` adds the first, and a resume leaves all of them out. */
  yoloFlags?: readonly string[];
  /** For an agent that resumes a session with the permissions that it had: whether a transcript line turns the prompts off or on. */
  yoloIn?(line: unknown): boolean | undefined;
  /** The flags that then turn them on again. Without them, fleet can only tell the user. */
  promptFlags?: readonly string[];
  /** The variables that it gives its commands, and that would make a new session behave as part of that one. */
  ownVariables?: RegExp;
}
