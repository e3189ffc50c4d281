export type Variables = Readonly<Record<string, string | undefined>>;

/** A process whose terminal is wanted. Its variables are not to be trusted: they may hold anything. */
export interface Target {
  env: Variables;
  /** Settles which terminal is the innermost, and gives the tty. */
  pid?: number | null;
  /** The folder that an editor has open, or one below it. */
  cwd?: string | null;
}

export type Reach = "pane" | "window" | "app" | "nowhere";

export interface Arrival {
  reached: Reach;
  /** What is left to do or to mend, as a clause in lower case. */
  remedy?: string;
  /** Set where the last step takes over the caller's terminal. It resolves when the user detaches. */
  attach?: () => Promise<void>;
}

/** Lets a multiplexer continue with the terminal that its client runs in. */
export interface OuterTerminal {
  /** Undefined where that terminal is not a known one. */
  focus(client: number): Promise<Arrival | undefined>;
  /** Undefined where that terminal can't tell. */
  isInView(client: number): Promise<boolean | undefined>;
}

export interface TerminalProgram {
  kind: string;
  name: string;
  /** Fits the file name of the process that runs its shells. */
  process?: RegExp;
  /** The pane's id, empty where panes have none. Undefined unless the variables are this terminal's. */
  identify(env: Variables): string | undefined;
  /** The variable that names the server within which pane ids are unique. Unset if they are unique everywhere. */
  scope?: string;
  focus(target: Target & { id: string }, outer: OuterTerminal): Promise<Arrival>;
  isInView?(target: Target & { id: string }, outer: OuterTerminal): Promise<boolean | undefined>;
  /** How to open a tab beside the pane that has these variables. Undefined if that isn't allowed. */
  opener?(target: Target & { id: string }): Opener | undefined;
}

/** What a new tab runs. None of it is a user's text, which a terminal could take for a format or a command. */
export interface Tab {
  /** The path of a shell script. */
  script: string;
  /** Only letters, digits, dots, dashes and underscores. */
  title: string;
}

/** Opens tabs, and leaves the focus where it is. */
export interface Opener {
  /** Such as "a new tmux window". */
  place: string;
  open(tab: Tab): Promise<unknown>;
}

export const SHELL = "/bin/sh";

/** For how long after a key press the user counts as looking. It is longer if the terminal reports its focus. */
export const LOOKING_SECONDS = { focused: 120, unknown: 30 };

export const nowhere = (remedy: string): Arrival => ({ reached: "nowhere", remedy });

/** Only digits can be passed on with no risk of being read as an option or a pattern. */
export const digits = (value: string | undefined): string | undefined => value?.match(/^\d+$/)?.[0];

/** The result of a jump to a multiplexer's pane, given the result of the jump to its client's terminal. */
export function throughClient(outside: Arrival | undefined, client: string): Arrival {
  if (!outside) return { reached: "pane", remedy: `switch to ${client} to see it` };
  return { ...outside, reached: "pane" };
}
