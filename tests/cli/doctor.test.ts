import { chmodSync, existsSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { builtInAdapters } from "@fleet/adapters/built-in";
import { fleetPaths } from "@fleet/hook-client";
import { diagnose } from "@fleet/setup";
import { expect, test } from "vitest";
import manifest from "../../apps/fleet/package.json" with { type: "json" };
import { fleet } from "../support/cli.js";
import { BUNDLES, claudeInput, fireHook, inboxFiles, installHookScript } from "../support/hooks.js";
import { fleetOk, startObserver } from "../support/observer.js";
import { testHome } from "../support/test-home.js";

async function connected(tools = "claude") {
  const home = testHome();
  home.program("claude", 'echo "2.1.358 (Claude Code)"');
  await fleetOk(home, ["hooks", "install", "--tools", tools]);
  const paths = fleetPaths(home.env);
  const context = {
    paths,
    place: { home: home.home, env: home.env },
    runtime: { adapters: builtInAdapters, bundles: BUNDLES },
  };
  /** Each fault and note as one line. */
  async function troubles(version = manifest.version) {
    const findings = (await diagnose(context, version, () => [])).filter(
      ({ level }) => level === "fault" || level === "note",
    );
    return findings.map(({ level, name, text, remedy }) => `${level} ${name}: ${text} → ${remedy}`);
  }
  return { home, paths, troubles };
}

const lines = (...patterns) => patterns.map((pattern) => expect.stringMatching(pattern));

test("before an install doctor says so, and writes nothing", async () => {
  const home = testHome();
  const { code, stdout } = await fleet(home, ["doctor", "--json"]);
  expect(code).toBe(1);
  const { ok, findings } = JSON.parse(stdout);
  expect(ok).toBe(false);
  expect(findings.filter(({ level }) => level === "fault")).toMatchObject([{ remedy: "Run `fleet hooks install`." }]);
  expect(existsSync(home.fleetHome)).toBe(false);
});

test("a sound install passes with no observer, and faults fit 80 columns with their remedies", async () => {
  const { home, paths } = await connected();
  const sound = await fleet(home, ["doctor"]);
  expect(sound).toMatchObject({
    code: 0,
    stderr: "",
    stdout: expect.stringMatching(/reached the journal.*not running.*No faults/s),
  });
  expect(existsSync(paths.log)).toBe(false);

  await fleetOk(home, ["hooks", "install", "--tools", "codex,copilot"]);
  home.write(".claude/settings.json", "{}");
  home.write(
    ".copilot/hooks/fleet.json",
    JSON.stringify({ ...JSON.parse(home.read(".copilot/hooks/fleet.json")), disableAllHooks: true }),
  );
  for (const file of [paths.config, paths.notify]) writeFileSync(file, "{\n,}");
  writeFileSync(paths.models, '{"models":7}');
  chmodSync(paths.home, 0o755);
  const { code, stdout } = await fleet(home, ["doctor"]);
  expect(code).toBe(1);
  expect(stdout.split("\n").filter((line) => line.length > 80)).toEqual([]);
  const words = [
    "have been removed",
    "wait for your review",
    "switched off",
    "config.json:2",
    "notify.json:2",
    "wrong value",
    "chmod -R",
    "7 faults",
  ];
  for (const word of words) expect(stdout.replace(/\s+/g, " ")).toContain(word);
  expect(stdout.match(/→/g)).toHaveLength(7);
});

test("each broken part of the runtime is one fault, and the remedy mends it", async () => {
  const { home, paths, troubles } = await connected();
  const untested = /^note Claude Code: .*a fault below/;
  chmodSync(paths.launcher, 0o600);
  expect(await troubles()).toEqual(lines(untested, /^fault Launcher: .*not executable → .*hooks install/));

  installHookScript(home, "/gone/node");
  expect(await troubles()).toEqual(lines(/^note Node: .*\/gone\/node, is gone/));

  installHookScript(home);
  const client = join(paths.hooks, "clients", "claude.cjs");
  writeFileSync(client, readFileSync(client).subarray(0, 5000).toString().concat("("));
  expect(await troubles()).toEqual(lines(/^fault Claude Code: .*claude.cjs is damaged/));

  rmSync(paths.home, { recursive: true });
  expect(await troubles()).toEqual(lines(untested, /^fault Launcher: fleet's folder .* is gone/));
  await fleetOk(home, ["hooks", "install", "--tools", "claude"]);
  expect(await troubles()).toEqual([]);
});

test("an observer of another version, with a fault or stopped is reported, and so is skipped input", async () => {
  const { home, paths, troubles } = await connected();
  const observer = await startObserver(home);
  expect(await troubles()).toEqual([]);
  await observer.send("not json\n");
  expect(await troubles("9.0.0")).toEqual(
    lines(/^note Input: 1 skipped: .*not JSON/, /^fault Observer: .*this fleet is 9.0.0/),
  );

  rmSync(paths.journal, { recursive: true });
  writeFileSync(paths.journal, "");
  await observer.send({ event: "SessionStart", session_id: "s1" });
  await fireHook(home, "claude", "PreToolUse", claudeInput("PreToolUse"));
  for (const name of inboxFiles(home)) utimesSync(join(paths.inbox, name), 1, 1);
  expect(await troubles()).toEqual(
    expect.arrayContaining(
      lines(
        /^fault Disk: .*journal can't be written/,
        /^fault Inbox: .*1 event uncollected/,
        /^fault Observer: journal: /,
      ),
    ),
  );

  process.kill(observer.pid, "SIGSTOP");
  expect((await troubles()).join("\n")).toMatch(/fault Observer: the observer doesn't answer → .*observer stop/);
});
