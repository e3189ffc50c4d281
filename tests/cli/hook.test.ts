import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { shellQuote } from "@fleet/system";
import { expect, test } from "vitest";
import { CLI, fleet } from "../support/cli.js";
import { claudeInput, collect, installHookScript, journal, poseAsObserver, runHook, SILENT } from "../support/hooks.js";
import { notifications } from "../support/notifications.js";
import { testHome } from "../support/test-home.js";

const HOOK = `node ${shellQuote(CLI)} hook`;
const LARGE_INPUT = claudeInput("Stop", { padding: "x".repeat(1024 * 1024) });

test("works where hooks were never installed, and edits no agent's settings", async () => {
  const scratch = testHome();
  expect(await runHook(scratch, `exec ${HOOK} claude`, LARGE_INPUT)).toEqual(SILENT);
  await expect.poll(() => notifications(scratch)).toMatchObject([{ title: "fleet: shop is done" }]);
  expect(journal(scratch)).toMatchObject([{ tool: "claude", event: "Stop", process: { pid: process.pid } }]);
  expect(existsSync(scratch.path(".claude"))).toBe(false);
});

test("passes the event on, and finds the agent above a shell and a script", async () => {
  const scratch = testHome();
  installHookScript(scratch);
  poseAsObserver(scratch);
  scratch.program("my-hook", `${HOOK} copilot agentStop; true`);
  expect(await runHook(scratch, "my-hook; true", '{"sessionId":"s1"}')).toEqual(SILENT);
  expect(collect(scratch)).toMatchObject([{ tool: "copilot", event: "Stop", ppid: process.pid }]);
});

test("doesn't look above a shell that reads its commands from stdin", async () => {
  const scratch = testHome();
  installHookScript(scratch);
  const typed = `echo $$; echo ${shellQuote(claudeInput("PreToolUse"))} | ${HOOK} claude PreToolUse; true\n`;
  const { stdout } = await runHook(scratch, "exec sh", typed);
  expect(collect(scratch)).toMatchObject([{ ppid: Number(stdout) }]);
});

test.each(["", "../claude", "--no-such-flag", "no-such-agent a b"])(
  "is silent with the arguments '%s'",
  async (args) => {
    const scratch = testHome();
    expect(await runHook(scratch, `${HOOK} ${args}`, LARGE_INPUT)).toEqual(SILENT);
    expect(collect(scratch)).toEqual([]);
  },
);

test.each([
  ["fleet's home can't be made", ".config", "a file"],
  ["the launcher is torn", ".config/claude-code-fleet/hooks/hook", "#!/bin/sh\ncase $1 in"],
])("is silent when %s", async (_, file, content) => {
  const scratch = testHome({ files: { [file]: content } });
  expect(await runHook(scratch, `${HOOK} claude`, LARGE_INPUT)).toEqual(SILENT);
});

test("is in the help", async () => {
  const scratch = testHome();
  const [all, own] = await Promise.all([fleet(scratch, ["--help"]), fleet(scratch, ["hook", "--help"])]);
  expect(all.stdout).toMatch(/^ +fleet hook +Record hook input/m);
  expect(own).toMatchObject({ code: 0, stdout: expect.stringContaining("The agent that calls") });
});

test.each(["fleet.js", "hook.js"])("%s is small, and holds neither zod nor yargs", (name) => {
  const code = readFileSync(join(dirname(CLI), name), "utf8");
  expect(code.length).toBeLessThan(20_000);
  expect(code).not.toMatch(/zod|yargs|from ?"\./i);
});

test("the dashboard's first frame loads neither zod, yargs nor Ink", () => {
  const code = readFileSync(join(dirname(CLI), "dashboard.js"), "utf8");
  expect(code).not.toMatch(/ZodError|YError|yoga|react\./i);
  expect(code.match(/from ?"\.[^"]*"/g).map((found) => found.split('"')[1])).toContain("./error.js");
  expect(code).not.toMatch(/from ?"\.\/(?!error)/);
});
