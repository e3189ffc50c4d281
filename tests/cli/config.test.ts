import { existsSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { fleet } from "../support/cli.js";
import { fleetOk } from "../support/observer.js";
import { openTerminal } from "../support/terminal.js";
import { testHome } from "../support/test-home.js";

const FILE = ".config/claude-code-fleet/config.json";

test("get shows defaults, a usage error lists what is valid, and neither writes", async () => {
  const scratch = testHome();
  const config = (...args: string[]) => fleet(scratch, ["config", ...args]);
  const [all, one, section, key, value] = await Promise.all([
    config("get"),
    config("get", "alerts.remindAfter"),
    config("get", "control", "--json"),
    config("set", "quiet", "false"),
    config("set", "alerts.terminal", "osc8"),
  ]);
  expect(all.stdout).toMatch(/^alerts\.bell +true +Ring the bell/m);
  expect([one.stdout, JSON.parse(section.stdout)]).toEqual(["5m\n", { enabled: false, pageStarts: false }]);
  expect(key).toMatchObject({ code: 2, stderr: expect.stringContaining("  alerts.bell\n") });
  expect(value).toMatchObject({ code: 2, stderr: expect.stringContaining("auto, osc9, osc99, osc777 or off") });
  expect(existsSync(scratch.fleetHome)).toBe(false);
});

test("sets made at once are all kept, with unknown keys and without defaults", async () => {
  const scratch = testHome({ files: { [FILE]: '\ufeff{"mine":[1],"alerts":{"later":null}}' } });
  const sets = { bell: "false", tmux: "false", remindAfter: "0", command: "true" };
  await Promise.all(
    Object.entries(sets).map(([key, value]) => fleetOk(scratch, ["config", "set", `alerts.${key}`, value])),
  );
  expect(JSON.parse(scratch.read(FILE))).toEqual({
    mine: [1],
    alerts: { later: null, bell: false, tmux: false, remindAfter: "0", command: "true" },
  });
  expect(statSync(scratch.path(FILE)).mode & 0o777).toBe(0o600);
});

test.each([
  ['{\n"alerts": {},\n}', "config.json:2"],
  ['{"alerts":false}', "alerts: expected an object"],
])("a damaged file is named and left alone: %j", async (content, named) => {
  const scratch = testHome({ files: { [FILE]: content } });
  const result = await fleet(scratch, ["config", "set", "alerts.bell", "false"]);
  expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining(named) });
  expect(scratch.read(FILE)).toBe(content);
});

test("turning control on asks at a terminal, and otherwise needs --yes", async () => {
  const scratch = testHome();
  const args = ["config", "set", "control.enabled", "true"];
  async function answer(keys: string) {
    const terminal = await openTerminal(scratch, args);
    await terminal.waitFor("[y/N]");
    terminal.press(keys);
    return terminal.exited;
  }
  const [scripted, declined] = await Promise.all([fleet(scratch, args), answer("\r")]);
  expect(scripted).toMatchObject({ code: 2, stderr: expect.stringContaining("--yes") });
  expect([declined, existsSync(scratch.path(FILE))]).toEqual([1, false]);
  expect(await answer("y\r")).toBe(0);
  expect(JSON.parse(scratch.read(FILE))).toEqual({ control: { enabled: true } });
  await fleetOk(scratch, [...args, "--yes"]);
});
