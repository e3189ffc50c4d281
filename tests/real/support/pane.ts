import { until } from "../../support/until.js";

export interface PaneOptions {
  cwd?: string;
  env?: Record<string, string>;
  columns?: number;
  rows?: number;
}

/** A terminal with a shell in it. */
interface ShellTerminal {
  id: string;
  home: string;
  /** The shell's. */
  pid: number;
  /** Presses keys by their tmux names, such as Enter, Escape and C-c. */
  press(...keys: string[]): void;
  type(text: string): void;
  paste(text: string): void;
  text(): string;
  title(): string;
}

export type Pane = ReturnType<typeof paneOf>;

// Long enough for an agent to start on a busy machine.
const PATIENCE_MS = 45_000;
const REPEAT_MS = 2_000;
// Each look at a tmux pane starts a process, which takes its time from the agent.
const LOOK_MS = 60;

const quote = (word: string) => (/^[\w./=:-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/** An interactive shell, so that the terminal outlives what runs in it. */
export const shellWith = (env: Record<string, string>) => [
  "env",
  ...Object.entries({ PS1: "$ ", HISTFILE: "", ...env }).map(([name, value]) => `${name}=${value}`),
  ...["bash", "--norc", "--noprofile"],
];

export function paneOf(terminal: ShellTerminal) {
  const pane = {
    ...terminal,
    run: (argv: string[]) => pane.type(`${argv.map(quote).join(" ")}\r`),
    shows: (wanted: string | RegExp) =>
      typeof wanted === "string" ? pane.text().includes(wanted) : wanted.test(pane.text()),
    /** Like `until`, with the screen in the error. */
    until: <T>(what: string, probe: () => T, timeout = PATIENCE_MS) =>
      until(what, probe, timeout, LOOK_MS).catch((error) => {
        throw new Error(`${error.message}. The pane shows:\n${pane.text()}`);
      }),
    waitFor: (wanted: string | RegExp, timeout?: number) =>
      pane.until(String(wanted), () => pane.shows(wanted), timeout),
    /** Presses the key again while it has no effect: a dialog ignores keys just after it opens. */
    async pressUntil(key: string, what: string, isDone: () => boolean) {
      let nextPress = 0;
      await pane.until(what, () => {
        if (nextPress > 0 && isDone()) return true;
        if (performance.now() < nextPress) return false;
        pane.press(key);
        nextPress = performance.now() + REPEAT_MS;
      });
    },
  };
  return pane;
}
