import { execFileSync } from "node:child_process";
import { join } from "node:path";
import type { Scratch } from "../../support/scratch.js";
import { until } from "../../support/until.js";
import { killTree } from "./processes.js";

type Tmux = ReturnType<typeof createTmux>;
export type Pane = ReturnType<Tmux["openPane"]>;

export interface PaneOptions {
  cwd?: string;
  env?: Record<string, string>;
  columns?: number;
  rows?: number;
}

// Long enough for an agent to start on a busy machine.
const PATIENCE_MS = 45_000;
const REPEAT_MS = 2_000;
// Each look at a pane starts a process, which takes its time from the agent.
const LOOK_MS = 60;

const quote = (word: string) => (/^[\w./=:-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/** A tmux server of the scratch home's own. It starts with the first pane and ends with the scratch home. */
export function createTmux(scratch: Scratch) {
  const socket = join(scratch.root, "tmux.sock");
  const exec = (args: string[], input?: string) =>
    execFileSync("tmux", ["-u", "-f", "/dev/null", "-S", socket, ...args], {
      env: scratch.env,
      encoding: "utf8",
      input,
    });
  const command = (...args: string[]) => exec(args).trimEnd();
  let serverPid: number | undefined;

  /** Opens an interactive shell in a session of its own, so that the pane outlives what runs in it. */
  function openPane({ cwd = scratch.home, env = {}, columns = 120, rows = 40 }: PaneOptions = {}) {
    const variables = Object.entries({ PS1: "$ ", HISTFILE: "", ...env }).map(([name, value]) => `${name}=${value}`);
    const [id, pid, server] = command(
      ...["new-session", "-d", "-P", "-F", "#{pane_id} #{pane_pid} #{pid}", "-c", cwd],
      ...["-x", String(columns), "-y", String(rows), "env", ...variables, "bash", "--norc", "--noprofile"],
    ).split(" ");
    if (!serverPid) scratch.defer(() => killTree(Number(server)));
    serverPid = Number(server);

    const pane = {
      id,
      home: scratch.home,
      /** The shell's. */
      pid: Number(pid),
      /** Presses keys by their tmux names, such as Enter, Escape and C-c. */
      press: (...keys: string[]) => void command("send-keys", "-t", id, ...keys),
      type: (text: string) => void command("send-keys", "-t", id, "-l", "--", text),
      paste: (text: string) => void exec(["load-buffer", "-", ";", "paste-buffer", "-d", "-p", "-t", id], text),
      run: (argv: string[]) => pane.type(`${argv.map(quote).join(" ")}\r`),
      text: () => command("capture-pane", "-p", "-t", id),
      title: () => command("display-message", "-p", "-t", id, "#{pane_title}"),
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

  return { socket, command, openPane };
}
