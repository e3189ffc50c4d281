import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync } from "node:fs";
import { join } from "node:path";
import xterm from "@xterm/headless";
import { CLI } from "./cli.js";
import type { Scratch } from "./scratch.js";
import { screenSvg } from "./screen-svg.js";
import { until } from "./until.js";
import { wholeFrames } from "./whole-frames.js";

export const KEYS = {
  enter: "\r",
  escape: "\x1b",
  tab: "\t",
  up: "\x1b[A",
  down: "\x1b[B",
  right: "\x1b[C",
  ctrlC: "\x03",
};

export interface TerminalOptions {
  columns?: number;
  rows?: number;
  env?: Record<string, string>;
  cwd?: string;
}

export type TestTerminal = Awaited<ReturnType<typeof runInTerminal>>;

const quote = (word: string) => `'${word.replaceAll("'", `'\\''`)}'`;

/** util-linux's `script` provides the pty, so that nothing has to be compiled. */
async function spawnInPty(scratch: Scratch, command: string[], { columns, rows, env, cwd }: TerminalOptions) {
  const note = join(mkdtempSync(join(scratch.root, "pty-")), "process");
  const words = command.map(quote).join(" ");
  const line = `stty cols ${columns} rows ${rows}; echo "$$ $(tty)" >${quote(note)}; exec ${words}`;
  const child = spawn("script", ["--quiet", "--return", "--flush", "--command", line, "/dev/null"], {
    cwd: cwd ?? scratch.home,
    env: { ...scratch.env, ...env },
    stdio: ["pipe", "pipe", "inherit"],
  });
  // Keys may be pressed after the program has left.
  child.stdin.on("error", () => {});
  await once(child, "spawn");
  const started = () => until("the pty", () => existsSync(note) && /^(\d+) (.+)\n/.exec(readFileSync(note, "utf8")));
  return { child, started };
}

/** Runs the built CLI in a terminal. */
export const openTerminal = (scratch: Scratch, args: string[] = [], options: TerminalOptions = {}) =>
  runInTerminal(scratch, [process.execPath, CLI, ...args], options);

/** Runs a program in a real pty, shown by a terminal emulator. It ends with the scratch home. */
export async function runInTerminal(scratch: Scratch, command: string[], options: TerminalOptions = {}) {
  const { columns = 80, rows = 24 } = options;
  const emulator = new xterm.Terminal({ cols: columns, rows, allowProposedApi: true });
  const { child, started } = await spawnInPty(scratch, command, { ...options, columns, rows });
  const chunks: Buffer[] = [];
  const watchers = new Set<() => void>();
  const readyToShow = wholeFrames();
  let bytes = 0;
  child.stdout.on("data", (chunk) => {
    chunks.push(chunk);
    bytes += chunk.length;
    emulator.write(readyToShow(chunk), () => {
      for (const watcher of watchers) watcher();
    });
  });
  emulator.onData((reply) => child.stdin.write(reply));
  const exited = once(child, "close").then(
    ([code]) => new Promise<number | null>((resolve) => emulator.write("", () => resolve(code))),
  );
  const hangUp = async () => void (child.kill("SIGKILL") && (await exited));
  scratch.defer(hangUp);
  const [, pid, device] = await started();

  function lines() {
    const { active } = emulator.buffer;
    const lineAt = (row: number) => active.getLine(active.baseY + row).translateToString(true, 0, emulator.cols);
    return Array.from({ length: emulator.rows }, (_, row) => lineAt(row).trimEnd());
  }
  const text = () => lines().join("\n");

  /** Resolves with the screen's text as soon as it matches, without polling, so it can be timed. */
  function waitFor(wanted: string | RegExp | ((screen: string) => unknown), timeout = 15_000) {
    const matches = (screen: string) => {
      if (typeof wanted === "function") return wanted(screen);
      return typeof wanted === "string" ? screen.includes(wanted) : wanted.test(screen);
    };
    return new Promise<string>((resolve, reject) => {
      const timer = setTimeout(() => {
        watchers.delete(check);
        reject(new Error(`Timed out after ${timeout} ms waiting for ${wanted} on this screen:\n${text()}`));
      }, timeout);
      function check() {
        if (!matches(text())) return;
        clearTimeout(timer);
        watchers.delete(check);
        resolve(text());
      }
      watchers.add(check);
      check();
    });
  }

  return {
    pid: Number(pid),
    /** The CLI's exit code, or 128 plus its signal, once all its output is on the screen. */
    exited,
    /** Closes the terminal under the CLI, as closing its window does. */
    hangUp,
    emulator,
    lines,
    text,
    waitFor,
    press: (keys: string) => void child.stdin.write(keys),
    resize(columns: number, rows: number) {
      emulator.resize(columns, rows);
      execFileSync("stty", ["-F", device, "cols", String(columns), "rows", String(rows)], { env: scratch.env });
    },
    bytesWritten: () => bytes,
    raw: () => Buffer.concat(chunks).toString(),
    isAlternateScreen: () => emulator.buffer.active.type === "alternate",
    svg: () => screenSvg(emulator),
  };
}
