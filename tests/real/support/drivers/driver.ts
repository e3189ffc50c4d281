import type { Scratch } from "../../../support/scratch.js";
import type { Pane } from "../pane.js";

export interface Setting {
  scratch: Scratch;
  modelUrl: string;
  /** The folder that the agent will run in. */
  cwd: string;
}

/** How to start one agent, and how to read and work its terminal. */
export interface Driver {
  name: string;
  /** The agent's command, which is also the name of its adapter. */
  tool: string;
  /** Gets the agent past its first-run dialogs, leaving hook files alone, and returns its environment. */
  prepare(setting: Setting): Record<string, string>;
  headless(prompt: string): string[];
  interactive: string[];
  /** Tells the agent's own process from its launcher and helpers. */
  argv: RegExp;
  screen: Record<"input" | "busy" | "planMode" | Dialog, RegExp>;
  /** What the agent shows after a first Esc, if it takes a second to stop a turn. */
  confirmInterrupt?: RegExp;
  /** Where it keeps its sessions, within the home. @default .TOOL */
  dataFolder?: string;
  /** @default "/clear" */
  clearCommand?: string;
  /** Where they are not Esc, Esc and Enter. */
  keys?: { interrupt?: string; deny?: string; approvePlan?: string };
  /** What the agent shows for an HTTP status, where that isn't the number. */
  errorWords?: Record<number, RegExp>;
  quitCommand: string;
  /** Enter runs the first suggested command, and the list is filtered a moment after the typing. */
  runsTopSuggestion?: boolean;
  asksOnlyInPlanMode?: boolean;
  /** The parent's turn goes on to its next step while a subagent works. */
  subagentsRunInBackground?: boolean;
  /** Resolves once the agent takes input. The default waits for `screen.input`. */
  passStartup?(pane: Pane): Promise<void>;
  /** The process that serves the sessions of this home, for an agent that has one. */
  daemonPid?(scratch: Scratch): number | undefined;
}

export type Dialog = "permission" | "question" | "plan";
