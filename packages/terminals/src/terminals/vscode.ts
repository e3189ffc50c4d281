import { existsSync } from "node:fs";
import { isAbsolute } from "node:path";
import { bundleOf, isMac, raise } from "../desktop.js";
import { isMissing, run } from "../run.js";
import type { Arrival, Target, TerminalProgram } from "../terminal.js";

/** The `code` and `cursor` commands start the editor's own runtime, which is slow. */
const DEADLINE_MS = 10_000;

const CURSOR = "com.todesktop.230313mzl4w4u92";

/** Opening a folder that is already open raises its window. `--reuse-window` would replace another one. */
async function openFolder(program: string, usualBundle: string, { cwd, env }: Target): Promise<Arrival> {
  const bundle = bundleOf(env) ?? usualBundle;
  if (!cwd || !isAbsolute(cwd) || !existsSync(cwd)) return raise(bundle, {}, "pick its window in the editor");
  // Another build or fork of the editor has a command of its own.
  const [command, ...args] = bundle === usualBundle ? ([program] as const) : (["open", "-b", bundle] as const);
  await run(command, [...args, cwd], { deadlineMs: DEADLINE_MS }).catch((error: unknown) => {
    // On macOS the command is an optional install.
    if (isMac() && isMissing(error)) return run("open", ["-b", bundle, cwd]);
    throw error;
  });
  return { reached: "window", remedy: "pick its terminal there" };
}

export const vscode: TerminalProgram = {
  kind: "vscode",
  name: "VS Code",
  process: /^code\b/i,
  identify: (env) => (env.TERM_PROGRAM === "vscode" ? "" : undefined),
  focus: (target) => openFolder("code", "com.microsoft.VSCode", target),
};

export const cursor: TerminalProgram = {
  kind: "cursor",
  name: "Cursor",
  process: /^cursor\b/i,
  identify: (env) =>
    env.TERM_PROGRAM === "vscode" && (env.CURSOR_TRACE_ID || bundleOf(env) === CURSOR) ? "" : undefined,
  focus: (target) => openFolder("cursor", CURSOR, target),
};
