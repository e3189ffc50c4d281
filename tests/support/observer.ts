import { once } from "node:events";
import { connect } from "node:net";
import { dirname, join } from "node:path";
import { fleetPaths } from "@fleet/hook-client";
import { connectToObserver, ensureObserver, observerPid, stopObserver } from "@fleet/observer-core/client";
import type { Session, SessionDetail, Topic, Update } from "@fleet/protocol";
import { listFolder, systemProcesses } from "@fleet/system";
import { CLI, fleet, type RunOptions } from "./cli.js";
import type { Scratch } from "./scratch.js";
import { until } from "./until.js";

/** Runs the CLI, which must succeed, and returns what it printed. */
export async function fleetOk(scratch: Scratch, args: string[], options?: RunOptions) {
  const { code, stdout, stderr } = await fleet(scratch, args, options);
  if (code !== 0) throw new Error(`fleet ${args.join(" ")} exited with ${code}: ${stderr}`);
  return stdout;
}

export const listed = async (scratch: Scratch, ...flags: string[]): Promise<Session[]> =>
  JSON.parse(await fleetOk(scratch, ["ls", "--json", ...flags]));

export const shown = async (scratch: Scratch, selector: string): Promise<SessionDetail> =>
  JSON.parse(await fleetOk(scratch, ["show", selector, "--json"]));

/** For tests in which the dashboard or a command starts one. */
export const stopObserverAtEnd = (scratch: Scratch) => scratch.defer(() => stopObserver(fleetPaths(scratch.env)));

export type TestObserver = Awaited<ReturnType<typeof startObserver>>;

/** Starts the built observer, which ends with the scratch home. */
export async function startObserver(scratch: Scratch, options?: RunOptions) {
  const paths = fleetPaths(scratch.env);
  stopObserverAtEnd(scratch);
  // Started as `fleet observer start` does it, less that command's own process, which hundreds of tests would pay for.
  const variables = Object.entries({ ...scratch.env, ...options?.env, FLEET_HOME: paths.home }).map((pair) =>
    pair.join("="),
  );
  const program = [process.execPath, "--max-semi-space-size=2", join(dirname(CLI), "observer.js")];
  (await ensureObserver(paths, ["env", "-i", ...variables, ...program])).close();
  const pid = observerPid(paths);
  const identity = systemProcesses.read(pid);

  async function open() {
    const connection = await connectToObserver(paths);
    scratch.defer(connection.close);
    return connection;
  }
  const { call } = await open();
  // It takes connections a moment before it has finished starting, and answers them after.
  await call("status", {});

  return {
    pid,
    paths,
    call,
    open,
    list: () => call("list", {}),
    /** The returned array grows as updates arrive. */
    async subscribe(topics: Topic[] = ["sessions"]) {
      const updates: Update[] = [];
      await (await open()).subscribe(topics, (update) => updates.push(update));
      return updates;
    },
    /** Writes events, or raw text, to fleet.sock, and returns once the observer has read them. */
    async send(...lines: (object | string | Buffer)[]) {
      const socket = connect(paths.reportSocket).resume();
      for (const line of lines)
        socket.write(typeof line === "string" || Buffer.isBuffer(line) ? line : `${JSON.stringify(line)}\n`);
      await once(socket.end(), "close");
    },
    // Its sockets stay open until its last thread has ended.
    gone: () =>
      until(
        "the observer to end",
        () => !systemProcesses.isAlive(identity) && listFolder(`/proc/${pid}/task`).length <= 1,
      ),
    stop: () => stopObserver(paths),
    async kill() {
      process.kill(pid, "SIGKILL");
      await this.gone();
    },
  };
}
