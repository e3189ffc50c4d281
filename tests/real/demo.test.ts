import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { fleetPaths } from "@fleet/hook-client";
import { connectToObserver, observerPid } from "@fleet/observer-core/client";
import { systemProcesses } from "@fleet/system";
import { expect, test } from "vitest";
import { notifications } from "../support/notifications.js";
import { listed } from "../support/observer.js";
import { KEYS, openTerminal, type TestTerminal } from "../support/terminal.js";
import { testHome } from "../support/test-home.js";
import { until } from "../support/until.js";
import { claude } from "./support/drivers/index.js";
import { createStage } from "./support/stage.js";

async function openDemo(scratch) {
  const terminal = await openTerminal(scratch, ["demo"], { columns: 120, rows: 30, env: { TERM_PROGRAM: "WezTerm" } });
  await terminal.waitFor("site:main");
  const folder = readdirSync(scratch.env.TMPDIR).find((name) => name.startsWith("fleet-demo-"));
  const home = join(scratch.env.TMPDIR, folder);
  const paths = fleetPaths({ FLEET_HOME: join(home, "fleet") });
  const observer = systemProcesses.read(observerPid(paths));
  expect(systemProcesses.isAlive(observer)).toBe(true);
  return { terminal, paths, hasGone: () => !existsSync(home) && !systemProcesses.isAlive(observer) };
}

test("the demo is marked, moves on by itself, and keeps apart from the user's own agents", async () => {
  const scratch = testHome();
  const stage = await createStage(scratch);
  const agent = await stage.start(claude);
  await expect.poll(() => listed(scratch)).toMatchObject([{ pid: agent.pid }]);

  const { terminal, paths, hasGone } = await openDemo(scratch);
  await terminal.waitFor("~/src/api");
  expect(terminal.lines()[0]).toContain("DEMO");
  expect(terminal.text()).toMatch(/IDLE \(2\)/);
  await terminal.waitFor(/app:oauth .*Sign-in with GitHub/, 60_000);

  const connection = await connectToObserver(paths);
  const sessions = await connection.call("list", {}).finally(connection.close);
  expect(sessions.map(({ pid, terminal }) => [pid, terminal])).toEqual(Array(14).fill([null, null]));

  for (const key of ["y", "r"]) {
    terminal.press(key);
    await terminal.waitFor("These sessions are recordings");
    terminal.press("g");
    await terminal.waitFor((screen) => !screen.includes("These sessions are recordings"));
  }
  terminal.press("q");
  expect(await terminal.exited).toBe(0);
  expect(hasGone()).toBe(true);
  expect(existsSync(scratch.fleetHome)).toBe(false);
  expect(notifications(scratch)).toEqual([]);
  // Neither the bell nor a request for a notification.
  for (const alert of ["\x07", "\x1b]9;", "\x1b]777;"]) expect(terminal.raw()).not.toContain(alert);
});

const signal = (name: string) => (terminal: TestTerminal) => process.kill(terminal.pid, name);

test.each([
  ["Ctrl-C", (terminal: TestTerminal) => terminal.press(KEYS.ctrlC), true],
  ["SIGTERM", signal("SIGTERM"), true],
  ["SIGHUP", signal("SIGHUP"), true],
  ["SIGKILL", signal("SIGKILL"), false],
  ["a closed terminal", (terminal: TestTerminal) => terminal.hangUp(), false],
])("its home and observer go after %s", async (_, end, restoresScreen) => {
  const { terminal, hasGone } = await openDemo(testHome());
  await end(terminal);
  await terminal.exited;
  await until("the demo's home and observer to go", hasGone);
  if (restoresScreen) expect(terminal.isAlternateScreen()).toBe(false);
});
