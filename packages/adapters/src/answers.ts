import type { AlwaysRule, Answer, AnswerForm, FleetEvent, Mode } from "@fleet/protocol";
import type { Json } from "./hook-setup.js";
import type { Place } from "./place.js";

/** For an agent whose request hook can decide. The event is the one with `role: "request"`. */
export interface HookAnswers {
  /** Whether the agent keeps its own dialog back while the hook waits. Such a request is held only in away mode. */
  hidesPrompt(request: FleetEvent): boolean;
  /** Set it if `hidesPrompt` is always true. With no observer, the hook then starts no process to delay the agent. */
  alwaysHidesPrompt?: boolean;
  /**
   * For an agent that takes no hook's decision until all have ended: its settings files. If one of them has another
   * hook for requests, fleet's does not wait.
   */
  settingsFiles?(place: Place, cwd: string): string[];
  /** The answers that this request takes. */
  forms(request: FleetEvent): AnswerForm[];
  /**
   * The modes that may follow its approval, the default first. `used` has the permission modes other than `plan` that
   * the session has worked in, the latest last.
   */
  modes?(request: FleetEvent, used: readonly string[]): Mode[];
  /** The rule that an approval can save. `output` then gets an answer with `always`. */
  always?(request: FleetEvent): AlwaysRule | undefined;
  /** What the hook prints. An approval names its mode wherever there are `modes`. */
  output(answer: Answer, request: FleetEvent): Json;
}

/** A tmux pane at one instant. */
export interface Screen {
  title: string;
  /** Without trailing spaces. */
  rows: readonly string[];
  /** The same rows with dim text blanked out. */
  brightRows: readonly string[];
  columns: number;
  cursor: { x: number; y: number };
}

/** A dialog that asks whether to run a command. */
export interface CommandDialog {
  /** The command as it is drawn, one string per row, without frames and margins. */
  lines: string[];
  /** What is drawn before the command, such as `$ `. */
  prefix: string;
  /** The columns at which it wraps. */
  width: number;
  /** By their tmux names. `allow` allows this once, and is never Enter. */
  keys: { allow: string; deny: string };
  /** The indexes of the dialog's rows. No key is sent if they change. */
  rows: number[];
}

/** For an agent whose own dialog is answered by a key. */
export interface KeyAnswers {
  /** `cut` when a part of it is out of sight. Undefined for any other screen, and in any doubt. */
  dialog(screen: Screen): CommandDialog | "cut" | undefined;
}

export interface InputBox {
  /** What is typed in it, a row each. None when it is empty or shows a placeholder. */
  lines: string[];
  /** The indexes of the rows that identify the box. Nothing is typed if they change. */
  rows: number[];
}

/** For an agent that takes a pasted prompt. */
export interface Replies {
  /** Undefined while a dialog is open, and in any doubt. */
  input(screen: Screen): InputBox | undefined;
  /** What the box shows in place of a long paste. */
  foldedPaste: RegExp;
  /** Text that the agent would act on itself, rather than give to the model. It is refused. */
  command: RegExp;
}

/** For an agent whose turn a key stops. It is pressed only while `reply.input` finds an empty box. */
export interface Interrupts {
  /** What the foot of the screen says during a turn. */
  busy: RegExp;
  /** By their tmux names, in order. */
  keys: readonly string[];
  /** A running command outlives the turn. @default false */
  leavesCommand?: boolean;
}

/** The ways in which fleet may answer for the user. Without any, it only offers the jump. */
export interface Answers {
  hook?: HookAnswers;
  keys?: KeyAnswers;
  reply?: Replies;
  interrupt?: Interrupts;
}

const DEFAULT_NOTE = "The user denied this.";

/** The reply to a `PermissionRequest` hook, in the shape that several agents share. It never ends the turn. */
export function permissionOutput(answer: Answer, withApproval: Record<string, Json> = {}): Json {
  const decision: Json =
    answer.type === "deny"
      ? { behavior: "deny", message: answer.note || DEFAULT_NOTE }
      : { behavior: "allow", ...withApproval };
  return { hookSpecificOutput: { hookEventName: "PermissionRequest", decision } };
}
