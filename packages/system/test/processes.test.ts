import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, test } from "vitest";
import { testHome } from "../../../tests/support/test-home.js";
import { createInspector } from "../src/processes/inspector.js";
import { procSource } from "../src/processes/proc.js";
import { psSource } from "../src/processes/ps.js";

test.each([
  ["/proc", procSource],
  ["ps", psSource],
])("%s follows a process from its start through a stop to its end", async (_, source) => {
  const processes = createInspector(source);
  const scratch = testHome();
  const child = spawn("cat", ["-u"], { env: scratch.env, detached: true });
  scratch.defer(() => child.kill("SIGKILL"));
  await once(child, "spawn");
  const info = processes.read(child.pid);
  expect(info).toMatchObject({ parent: process.pid, argv: ["cat", "-u"], hasTerminal: false, isStopped: false });
  expect(Math.abs(info.startedAt - Date.now())).toBeLessThan(10_000);
  expect(
    processes
      .lineage(child.pid)
      .map(({ pid }) => pid)
      .slice(0, 2),
  ).toEqual([child.pid, process.pid]);
  expect([processes.isAlive(info), processes.isAlive({ ...info, start: "another" })]).toEqual([true, false]);

  child.kill("SIGSTOP");
  await expect.poll(() => processes.read(child.pid).isStopped).toBe(true);
  child.kill("SIGKILL");
  await once(child, "exit");
  expect(processes.isAlive(info)).toBe(false);
});
