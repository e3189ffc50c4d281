import { type ChildProcess, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { basename } from "node:path";
import type { ProgramReport } from "@fleet/adapters/internal";
import { reportProgram } from "@fleet/hook-client/internal";
import { FleetError } from "@fleet/protocol";
import { messageOf } from "@fleet/protocol/internal";
import { errorCode } from "@fleet/system";
import { relaySignals } from "../launch/signals.js";
import { exitCodeOf } from "../launch/start.js";
import { openStatusSocket } from "./status-socket.js";

function startFailure(program: string, cause: unknown): FleetError {
  if (errorCode(cause) === "ENOENT") return new FleetError(`\`${program}\` is not on the PATH.`, { exitCode: 127 });
  return new FleetError(`\`${program}\` could not be started (${errorCode(cause)}).`, { exitCode: 126 });
}

export interface ExecOptions {
  /** The row's name. */
  title: string | undefined;
  /** Gives the path of the hook script, after installing it if need be. */
  findScript(): Promise<string>;
  warn(message: string): void;
}

/** Runs a command with a row of its own, and returns its exit code. It runs even where fleet can't report. */
export async function execWithRow(
  program: string,
  args: string[],
  { title, findScript, warn }: ExecOptions,
): Promise<number> {
  const script = await findScript().catch((error: unknown) => warn(`${messageOf(error)} The command gets no row.`));
  const session_id = randomBytes(6).toString("hex");
  let hasSpoken = false;
  const report = (word: ProgramReport["word"], text?: string): void => {
    if (script) reportProgram(script, process.pid, { word, text, session_id, title, cwd: process.cwd() });
  };
  let child: ChildProcess | undefined;
  const stopRelaying = relaySignals(() => child);
  const socket = await openStatusSocket((word) => {
    hasSpoken = true;
    report(word);
  }).catch((error: unknown) => warn(`The command gets no FLEET_SOCK: ${messageOf(error)}`));
  // Only the program's name, since its arguments may hold a secret.
  report("started", basename(program));
  try {
    child = spawn(program, args, {
      stdio: "inherit",
      env: { ...process.env, FLEET_SESSION_ID: session_id, FLEET_SOCK: socket?.path },
    });
    const [code, signal] = await once(child, "exit").catch((cause: unknown) =>
      Promise.reject(startFailure(program, cause)),
    );
    await socket?.close();
    const exitCode = exitCodeOf({ code, signal });
    if (code) report("failed", `${basename(program)} ended with exit ${code}`);
    else if (!signal && !hasSpoken) report("done");
    return exitCode;
  } finally {
    if (child?.pid === undefined) await socket?.close();
    report("exited");
    stopRelaying();
  }
}
