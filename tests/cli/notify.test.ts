import { existsSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { fleet } from "../support/cli.js";
import { claudeInput, fireHook, installHookScript } from "../support/hooks.js";
import { notifications } from "../support/notifications.js";
import { testHome } from "../support/test-home.js";

const FILE = ".config/claude-code-fleet/notify.json";

test("with no flag it prints the settings and writes nothing", async () => {
  const scratch = testHome();
  const { code, stdout } = await fleet(scratch, ["notify"]);
  expect(code).toBe(0);
  expect(stdout).toMatch(/^alerts +on\nsound +on\n/);
  expect(existsSync(scratch.fleetHome)).toBe(false);
});

test("its flags govern the alerts, and keys that fleet doesn't know survive", async () => {
  const scratch = testHome({ files: { [FILE]: '\ufeff{"mine":1,"events":{"other":false}}' } });
  installHookScript(scratch);
  const stop = (session_id: string) => fireHook(scratch, "claude", "Stop", claudeInput("Stop", { session_id }));
  await fleet(scratch, ["notify", "--off"]);
  await stop("a");
  expect(notifications(scratch)).toEqual([]);
  await fleet(scratch, ["notify", "--on", "--no-sound"]);
  await stop("b");
  expect(notifications(scratch)).toMatchObject([{ options: expect.arrayContaining(["boolean:suppress-sound:true"]) }]);
  expect(JSON.parse(scratch.read(FILE))).toMatchObject({
    enabled: true,
    sound: false,
    mine: 1,
    events: { other: false },
  });
  expect(statSync(scratch.path(FILE)).mode & 0o777).toBe(0o600);
});

test.each([
  ['{\n"sound": false,\n}', "notify.json:2"],
  ['{"enabled":"no"}', "enabled"],
])("a damaged file is named and left alone: %j", async (content, named) => {
  const scratch = testHome({ files: { [FILE]: content } });
  expect(await fleet(scratch, ["notify", "--off"])).toMatchObject({ code: 1, stderr: expect.stringContaining(named) });
  expect(scratch.read(FILE)).toBe(content);
});

test("--on with --off is a usage error", async () => {
  expect((await fleet(testHome(), ["notify", "--on", "--off"])).code).toBe(2);
});
