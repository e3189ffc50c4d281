import { chmodSync, existsSync, readFileSync, rmSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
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

test("a home that is reached through a link is the same folder", async () => {
  const { home } = await connected("claude,pi");
  symlinkSync(".", home.path("link"));
  const { code, stdout } = await fleet(home, ["doctor"], { env: { HOME: home.path("link") } });
  expect([code, stdout]).toEqual([0, expect.not.stringMatching(/another|out of date/)]);
});

test.each([
  ["claude", "/etc/claude-code/managed-settings.json", '{"allowManagedHooksOnly":true}', "allowManagedHooksOnly"],
  [
    "claude",
    "/Library/Application Support/ClaudeCode/managed-settings.d/10-it.json",
    '{"disableAllHooks":true}',
    "disableAllHooks",
  ],
  ["codex", "/etc/codex/requirements.toml", "\ufeffallow_managed_hooks_only = true\r\n", "allow_managed_hooks_only"],
  ["codex", "/etc/codex/requirements.toml", "[features]\nhooks = false", "features.hooks"],
  ["grok", "/etc/grok/managed_config.toml", "allow_managed_hooks_only = true", "allow_managed_hooks_only"],
])("%s names the setting in %s that keeps hooks from running", (tool, path, text, setting) => {
  const { hooks } = builtInAdapters.find(({ name }) => name === tool);
  const place = { home: "/home/user", env: {} };
  const stepsWith = (content: string) => {
    const read = (file: string) => (file === path ? content : undefined);
    const list = (folder: string) => (path.startsWith(`${folder}/`) ? [basename(path)] : []);
    const readJson = (file: string) => JSON.parse(read(file) ?? "null");
    return hooks.userSteps({
      ...place,
      file: hooks.file(place),
      settings: {},
      handlers: [],
      read,
      readJson,
      list,
      realPath: String,
    });
  };
  expect(stepsWith(text)).toEqual([
    { problem: expect.stringContaining(setting), remedy: expect.stringContaining(path) },
  ]);
  expect(stepsWith(text.replace(/true|false/, (word) => String(word === "false")))).toEqual([]);
});

test("an organisation's settings that forbid hooks are a fault, though a test event would arrive", async () => {
  const { home, troubles } = await connected();
  home.write(".claude/remote-settings.json", '{"allowManagedHooksOnly":true}');
  expect(await troubles()).toEqual(lines(/^fault Claude Code: allowManagedHooksOnly .*administrator/));
});
