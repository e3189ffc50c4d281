import { spawn } from "node:child_process";
import { setTimeout as pause } from "node:timers/promises";
import { observerLock } from "@fleet/journal";
import { FleetError } from "@fleet/protocol";
import { type FleetPaths, lockOwner, systemProcesses, unlessUnavailable } from "@fleet/system";
import { type Connection, connectToObserver, NOT_ANSWERING } from "./connection.js";

const START_DEADLINE_MS = 60_000;
const STOP_DEADLINE_MS = 5000;

/** The pid of this home's observer, whether or not it answers. */
export const observerPid = (paths: FleetPaths): number | undefined => lockOwner(observerLock(paths))?.pid;

/** Waits while an observer has the lock but no socket, as it is starting or stopping. Undefined if none runs. */
async function connectOnceSettled(paths: FleetPaths): Promise<Connection | undefined> {
  for (const deadline = performance.now() + START_DEADLINE_MS; performance.now() < deadline; await pause(10)) {
    const connection = await connectToObserver(paths);
    if (connection || observerPid(paths) === undefined) return connection;
  }
  throw new FleetError(NOT_ANSWERING.message, NOT_ANSWERING);
}

/** Connects, after starting `command` in the background if no observer runs. If several start at once, one wins. */
export async function ensureObserver(paths: FleetPaths, command: readonly [string, ...string[]]): Promise<Connection> {
  const running = await connectOnceSettled(paths);
  if (running) return running;
  const [program, ...args] = command;
  const env = { ...process.env, FLEET_HOME: paths.home };
  const child = spawn(program, args, { cwd: "/", env, detached: true, stdio: ["ignore", "ignore", "pipe"] });
  let complaint = "";
  let hasEnded = false;
  child.stderr.setEncoding("utf8").on("data", (text: string) => (complaint += text));
  child.on("error", (error) => (complaint = error.message)).on("close", () => (hasEnded = true));
  try {
    for (const deadline = performance.now() + START_DEADLINE_MS; performance.now() < deadline; await pause(10)) {
      const connection = await connectToObserver(paths);
      // Another observer won. Kill ours, or it might finish loading later and take over after the winner is stopped.
      if (connection && (observerPid(paths) ?? child.pid) !== child.pid) child.kill();
      if (connection) return connection;
      if (hasEnded && observerPid(paths) === undefined) break;
    }
    const [cause, ...hint] = complaint
      .replace(/^fleet: /, "")
      .trim()
      .split("\n");
    throw new FleetError(cause ? `The observer didn't start: ${cause}` : "The observer didn't start.", {
      hint: hint.join("\n") || "Run `fleet observer run` to see why.",
    });
  } finally {
    child.stderr.destroy();
    child.unref();
  }
}

/** Returns once the observer has gone. False if none ran. */
export async function stopObserver(paths: FleetPaths): Promise<boolean> {
  const owner = lockOwner(observerLock(paths));
  if (!owner) return false;
  if (owner.isForeign)
    throw new FleetError(
      "The observer runs in another pid namespace, such as a container's, and can't be stopped from here.",
      {
        hint: "Run `fleet observer stop` there.",
      },
    );
  const { pid } = owner;
  const observer = systemProcesses.read(pid);
  if (!observer && systemProcesses.isUnknown(pid))
    throw new FleetError(
      `fleet can't check that pid ${pid} is still the observer: ${systemProcesses.failures().join("; ")}.`,
      {
        hint: `If it is, end it with \`kill ${pid}\`.`,
      },
    );
  if (!observer) return false;
  const signal = (name: NodeJS.Signals): void => void unlessUnavailable(() => process.kill(pid, name));
  signal("SIGTERM");
  signal("SIGCONT");
  for (const deadline = performance.now() + STOP_DEADLINE_MS; systemProcesses.isAlive(observer); await pause(10)) {
    // Nothing is lost by force: events wait in the inbox.
    if (performance.now() > deadline) signal("SIGKILL");
  }
  return true;
}
