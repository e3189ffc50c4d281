import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { fleetPaths } from "@fleet/hook-client";
import { observerLock } from "@fleet/journal";
import { observerPid } from "@fleet/observer-core/client";
import { acquireLock, ensureHome } from "@fleet/system";
import { expect, test } from "vitest";
import { CLI, fleet } from "../support/cli.js";
import { fleetOk, listed, startObserver, stopObserverAtEnd } from "../support/observer.js";
import type { Scratch } from "../support/scratch.js";
import { testHome } from "../support/test-home.js";

const status = async (home: Scratch) => JSON.parse(await fleetOk(home, ["observer", "status", "--json"]));

test("start returns once it is ready, a second start keeps it, and stop leaves no socket", async () => {
  const home = testHome();
  const { pid, paths } = await startObserver(home);
  expect((await fleet(home, ["observer", "start"])).stderr).toContain(`pid ${pid}`);
  expect(await status(home)).toMatchObject({ running: true, pid, sessions: 0, faults: {} });

  await fleetOk(home, ["observer", "stop"]);
  expect(observerPid(paths)).toBeUndefined();
  expect([paths.controlSocket, paths.reportSocket, paths.observerPid].filter(existsSync)).toEqual([]);
  expect(await status(home)).toEqual({ running: false, pid: null });
  expect(await fleet(home, ["observer", "stop"])).toMatchObject({ code: 0, stderr: "No observer runs.\n" });
});

test("run stays in the foreground, refuses a second one, and ends cleanly on Ctrl-C", async () => {
  const home = testHome();
  stopObserverAtEnd(home);
  const child = spawn(process.execPath, [CLI, "observer", "run"], { env: home.env });
  await once(child.stderr, "data");
  expect(await fleetOk(home, ["observer", "status"])).toContain(`running: pid ${child.pid}`);
  const second = await fleet(home, ["observer", "run"]);
  expect(second).toMatchObject({ code: 1, stderr: expect.stringContaining(`pid ${child.pid}`) });

  child.kill("SIGINT");
  expect(await once(child, "exit")).toEqual([0, null]);
  expect(existsSync(fleetPaths(home.env).controlSocket)).toBe(false);
});

test("ten starts at once all succeed, with one observer", async () => {
  const home = testHome();
  const paths = fleetPaths(home.env);
  stopObserverAtEnd(home);
  const results = await Promise.all(Array.from({ length: 10 }, () => fleet(home, ["observer", "start"])));
  const success = { code: 0, stdout: "", stderr: `The observer runs, as pid ${observerPid(paths)}.\n` };
  expect(results).toEqual(Array(10).fill(success));
  expect(readFileSync(paths.log, "utf8").match(/started/g)).toHaveLength(1);
});

test("a start that meets an observer on its way out waits for it to go, and starts the next", async () => {
  const home = testHome();
  const paths = fleetPaths(home.env);
  stopObserverAtEnd(home);
  ensureHome(paths);
  // This process plays the one that leaves: it hangs up on a call first, and lets go of its lock last.
  const lock = await acquireLock(observerLock(paths), "observer");
  home.defer(lock.release);
  const server = createServer().listen(paths.controlSocket);
  const starting = fleet(home, ["observer", "start"]);
  const [caller] = await once(server, "connection");
  await once(caller, "data");
  server.close();
  caller.destroy();
  // Two refusals take longer than one, so an observer that was started at once has been refused by then.
  for (const _ of [1, 2]) expect((await fleet(home, ["observer", "run"])).stderr).toContain(`pid ${process.pid}`);
  lock.release();

  expect(await starting).toMatchObject({ code: 0, stderr: `The observer runs, as pid ${observerPid(paths)}.\n` });
});

test("under SIGSTOP, ls reads the files, status names the process, and stop ends it", async () => {
  const home = testHome();
  const observer = await startObserver(home);
  await observer.send({ event: "SessionStart", session_id: "s1" });
  process.kill(observer.pid, "SIGSTOP");

  const [sessions, found] = await Promise.all([listed(home), fleet(home, ["observer", "status", "--json"])]);
  expect(sessions).toMatchObject([{ id: "claude:s1" }]);
  expect(found).toMatchObject({ code: 1, stderr: expect.stringContaining("fleet observer stop") });
  expect(JSON.parse(found.stdout)).toEqual({ running: true, pid: observer.pid });
  await fleetOk(home, ["observer", "stop"]);
  expect(observerPid(observer.paths)).toBeUndefined();
});

test("it ends when its folder is deleted", async () => {
  const observer = await startObserver(testHome());
  rmSync(observer.paths.home, { recursive: true, maxRetries: 5 });
  await observer.gone();
  expect(existsSync(observer.paths.controlSocket)).toBe(false);
});

test("start names the cause and the remedy when it can't make its folder", async () => {
  const { code, stderr } = await fleet(testHome({ files: { ".config": "" } }), ["observer", "start"]);
  expect(code).toBe(1);
  expect(stderr).toMatch(/^fleet: The observer didn't start: fleet can't write to .*\n.*FLEET_HOME.*\n$/);
});
