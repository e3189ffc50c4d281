import { type ChildProcess, type StdioOptions, spawn } from "node:child_process";
import { constants } from "node:os";
import { FleetError } from "@fleet/protocol";
import { errorCode } from "@fleet/system";
import type { Launch } from "./plan.js";
import { writePrivateFiles } from "./private-files.js";
import { relaySignals } from "./signals.js";

export interface Ending {
  code: number | null;
  signal: NodeJS.Signals | null;
}

export interface RunningLaunch {
  child: ChildProcess;
  /** Settles when the agent exits, which may be before its pipes are drained. Rejects if it could not start. */
  ended: Promise<Ending>;
}

/** As a shell reports it. */
export const exitCodeOf = ({ code, signal }: Ending): number =>
  signal ? 128 + constants.signals[signal] : (code ?? 1);

export const notOnPath = ({ adapter, program }: Launch): FleetError =>
  new FleetError(`\`${program}\` is not on the PATH.`, {
    hint: `Install ${adapter.label}, or add its folder to the PATH.`,
    exitCode: 127,
  });

// Node's own message may quote a variable's value, so only the code is shown.
function startFailure(launch: Launch, cause: unknown): FleetError {
  const { program, profile } = launch;
  const code = errorCode(cause);
  if (code === "ENOENT") return notOnPath(launch);
  return new FleetError(`\`${program}\` could not be started (${code}).`, {
    hint: `Check that it runs in a shell, and see \`fleet run ${profile} --dry-run\`.`,
    exitCode: 126,
  });
}

/** Starts the agent. Until it ends, it has its private files and gets this process's signals. */
export function startLaunch(launch: Launch, { stdio = "inherit" }: { stdio?: StdioOptions } = {}): RunningLaunch {
  let child: ChildProcess | undefined;
  // First, so that no signal can end fleet between writing a key and removing it.
  const stopRelaying = relaySignals(() => child);
  let removeFiles = (): void => {};
  function cleanUp(): void {
    removeFiles();
    stopRelaying();
  }
  try {
    removeFiles = writePrivateFiles(launch.paths, launch.privateFolder, launch.files);
    child = spawn(launch.program, launch.args, { cwd: launch.cwd, env: launch.env, stdio });
  } catch (error) {
    cleanUp();
    throw error instanceof TypeError ? startFailure(launch, error) : error;
  }
  const started = child;
  const ended = new Promise<Ending>((resolve, reject) => {
    started.on("exit", (code, signal) => resolve({ code, signal }));
    started.on("error", (error) => started.pid === undefined && reject(startFailure(launch, error)));
  });
  return { child, ended: ended.finally(cleanUp) };
}
