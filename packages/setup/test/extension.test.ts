import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { run } from "../../../tests/support/cli.js";
import { BUNDLES } from "../../../tests/support/hooks.js";
import { testHome } from "../../../tests/support/test-home.js";
import { sendTestEvent } from "../src/doctor/test-event.js";
import { extensionText } from "../src/hooks/extension-text.js";
import { setUp } from "./support.js";

test.each(["pi", "opencode"])("%s: install, test, mend and remove leave nothing behind", async (tool) => {
  const { scratch, context, file, text, install, remove, status } = setUp(tool);
  context.runtime.bundles = BUNDLES;
  expect(status()).toMatchObject({ state: "not_connected", userSteps: [] });
  expect(await install()).toMatchObject({ action: "create", file, diff: expect.stringContaining("+const LAUNCHER") });
  expect(status()).toMatchObject({ state: "connected", installed: true });
  expect(await sendTestEvent(context, status())).toEqual({ ok: true });
  expect(await install()).toMatchObject({ action: "none", backup: null });

  const original = text();
  scratch.write(file.slice(scratch.home.length), `${original}const key = "secret";\n`);
  expect(status().state).toBe("partly");
  expect((await sendTestEvent(context, status())).ok).toBe(false);
  const mended = await install();
  expect([mended.action, text()]).toEqual(["update", original]);
  expect(mended.diff).toMatch(/^-…$/m);
  expect(readFileSync(mended.backup, "utf8")).toContain("secret");

  expect((await remove()).action).toBe("delete");
  expect(existsSync(join(file, "..", ".."))).toBe(false);
  expect(status()).toMatchObject({ state: "not_connected", installed: false });
});

test("a file of that name that isn't fleet's is left alone", async () => {
  const own = "export default () => {}; // my fleet of ships\n";
  const { text, install, remove, status } = setUp("pi", own);
  expect(await install()).toMatchObject({
    action: "none",
    error: { message: expect.stringContaining("is not fleet's") },
  });
  expect(status()).toMatchObject({
    state: "not_connected",
    userSteps: [{ remedy: expect.stringContaining("another name") }],
  });
  expect(await remove()).toMatchObject({ action: "none", error: null });
  expect(text()).toBe(own);
});

/** Runs `source` as an agent would, with a shell script for the launcher. */
async function load(launcher: string | undefined, source: string) {
  const scratch = testHome();
  if (launcher) scratch.program("hook", launcher);
  scratch.write("calls", "");
  scratch.write(
    "agent.mjs",
    extensionText({ launcher: join(scratch.bin, "hook"), home: scratch.home }, "tool", source),
  );
  expect(await run(scratch, "node", ["agent.mjs"])).toEqual({ code: 0, stdout: "", stderr: "" });
  return scratch;
}

test("events arrive whole and in order, even if the agent exits at once", async () => {
  const text = "a\\n \n'$(x)' %s é";
  const scratch = await load(
    `printf '%s\\n' "$1 $2 $(cat)" >>"$HOME/calls"`,
    `for (let n = 0; n < 20; n++) report("e" + n, { text: ${JSON.stringify(text)} }); process.exit(0);`,
  );
  const calls = () =>
    scratch
      .read("calls")
      .split("\n")
      .slice(0, -1)
      .map((line) => line.replace(/,"timestamp":\d+/, ""));
  await expect
    .poll(calls, { timeout: 10_000 })
    .toEqual(Array.from({ length: 20 }, (_, n) => `tool e${n} ${JSON.stringify({ text })}`));
});

test.each([
  ["is gone", undefined],
  ["prints rubbish and fails", "echo '{'; echo oops >&2; exit 2"],
  ["never reads or ends", `while [ -d "$HOME" ]; do sleep 0.1; done`],
])("the agent exits in silence when the launcher %s", (_, launcher) =>
  load(
    launcher,
    `const loop = {};
    report("loop", (loop.self = loop));
    quietly(() => Promise.reject(new Error()))();
    for (let n = 0; n < 200; n++) report("long", { text: "x".repeat(9000) });
    ask("request", { text: "x".repeat(1e6) }, () => console.log("answered"));`,
  ).then(() => {}),
);
