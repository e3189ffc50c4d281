import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { describe, expect, test } from "vitest";
import { CLI, fleet, run } from "../support/cli.js";
import { openTerminal } from "../support/terminal.js";
import { testHome } from "../support/test-home.js";

const CLAUDE = ".claude/settings.json";
const REPO_FILE = "repo/.github/hooks/fleet.json";

function home(options?) {
  const scratch = testHome(options);
  // Without the system's folders, where a real agent may be installed.
  const hooks = (args, { env = {}, ...rest } = {}) =>
    fleet(scratch, ["hooks", ...args], { ...rest, env: { PATH: scratch.bin, ...env } });
  const states = async (...args) =>
    JSON.parse((await hooks(["--json", ...args])).stdout).map(({ tool, state }) => `${tool} ${state}`);
  return { ...scratch, scratch, hooks, states };
}

test("in a script, install connects the agents that it finds and prints what it changed", async () => {
  const { hooks, states, program, read } = home({ files: { ".codex/config.toml": "# mine\n" } });
  program("claude", "echo 2.1.358");
  expect((await hooks([])).stdout).toMatch(/Claude Code +2\.1\.358 +not connected.*\n.*\nCopilot +not found/);
  const { code, stdout, stderr } = await hooks(["install", "--diff"]);
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  expect(stdout).toMatch(/^\+ +"Interrupt": \[$/m);
  expect(stdout).toMatch(/Codex +created +~\/\.codex\/hooks\.json/);
  expect(stdout).toContain("Trust all and continue");
  expect(stdout).not.toContain("\x1b");
  expect(await states("--tools", "claude,codex,copilot")).toEqual([
    "claude connected",
    "codex connected",
    "copilot not_connected",
  ]);
  expect((await hooks(["status"])).stdout).toMatch(/Codex +needs a step/);
  expect(read(".codex/config.toml")).toBe("# mine\n");
});

test("--dry-run, status and a remove with nothing to do write nothing", async () => {
  const { hooks, scratch } = home();
  const { stdout } = await hooks(["install", "--tools", "copilot", "--dry-run", "--json"]);
  expect(JSON.parse(stdout)).toMatchObject({
    dryRun: true,
    changes: ["hooks/fleet.json", "extension.mjs"].map((name) => ({
      tool: "copilot",
      action: "create",
      file: expect.stringContaining(name),
    })),
  });
  await hooks(["status"]);
  expect((await hooks(["uninstall"])).stdout).toContain("no hooks of fleet's");
  expect(readdirSync(scratch.home)).toEqual([]);
});

test("one bad file exits 1, names its line, and holds up no other", async () => {
  const broken = '{\n"env": {"KEY": "s3cret"},\n}';
  const { hooks, states, read, path } = home({ files: { [CLAUDE]: broken } });
  const { code, stdout, stderr } = await hooks(["install", "--tools", "claude,copilot", "--yes"]);
  expect(code).toBe(1);
  expect(stderr).toContain(`${path(CLAUDE)}:2 is not valid JSON`);
  expect(stdout).toMatch(/Claude Code +left alone.*\nCopilot +created/);
  expect(stdout + stderr).not.toContain("s3cret");
  expect(read(CLAUDE)).toBe(broken);
  expect(await states("--tools", "claude,codex,copilot")).toEqual([
    "claude unreadable",
    "codex not_connected",
    "copilot connected",
  ]);
});

test.each([
  [["install"], 1, "Found none of"],
  [["install", "--tools", "claud"], 2, 'no hooks for "claud"'],
  [["install", "--tools", ","], 2, "names no agent"],
  [["install", "--tools", "claude", "--repo"], 2, "takes no --repo"],
  [["install", "--repo", "typo"], 2, "typo is not a folder"],
  [["instal"], 2, 'not "instal"'],
])("%j is refused", async (args, code, message) => {
  const { hooks, scratch } = home();
  expect(await hooks(args)).toMatchObject({ code, stdout: "", stderr: expect.stringContaining(message) });
  expect(readdirSync(scratch.home)).toEqual([]);
});

test.each(["a b", `it's "x"`, "$HOME `id` $& \\", "é 日本"])(
  "in the home %j the hook runs, and goes",
  async (homeName) => {
    const { hooks, scratch, read, fleetHome } = home({ homeName, files: { [CLAUDE]: "{}" } });
    await hooks(["install"]);
    const { command } = JSON.parse(read(CLAUDE)).hooks.PostToolUse[0].hooks[0];
    expect(await run(scratch, "/bin/sh", ["-c", command], { input: "{}" })).toEqual({
      code: 0,
      stdout: "",
      stderr: "",
    });
    expect(readdirSync(join(fleetHome, "inbox"))).toHaveLength(1);
    await hooks(["remove"]);
    expect(read(CLAUDE)).toBe("{}");
  },
);

test("each account's folder is honoured, and remove cleans them all without the variables", async () => {
  const { hooks, states, path, scratch } = home();
  for (const account of ["work", "own"]) {
    const at = (tool) => path(`${account}/${tool}`);
    const env = { CLAUDE_CONFIG_DIR: at("claude"), CODEX_HOME: at("codex"), COPILOT_HOME: at("copilot") };
    await hooks(["install", "--tools", "claude,codex", "--tools", "copilot"], { env });
    expect(readdirSync(path(account))).toEqual(["claude", "codex", "copilot"]);
  }
  expect(await states("--tools", "codex")).toEqual(["codex not_connected", "codex connected", "codex connected"]);
  expect((await hooks(["remove"])).code).toBe(0);
  expect(readdirSync(scratch.home)).toEqual([".config"]);
});

test("installs that run at once all succeed, with one hook an event", async () => {
  const { hooks, read } = home({ files: { [CLAUDE]: "{ }" } });
  const results = await Promise.all([1, 2, 3, 4].map(() => hooks(["install"])));
  expect(results.map(({ code }) => code)).toEqual([0, 0, 0, 0]);
  expect(JSON.parse(read(CLAUDE)).hooks.Stop).toHaveLength(1);
  await hooks(["remove"]);
  expect(read(CLAUDE)).toBe("{ }");
});

describe("in a repository", () => {
  function repository() {
    const setup = home({ files: { "repo/.git/HEAD": "" } });
    mkdirSync(setup.path("repo/src"));
    return { ...setup, cwd: setup.path("repo/src") };
  }

  test("--repo writes the file at its top, and remove finds that from anywhere", async () => {
    const { hooks, states, path, read, write, cwd } = repository();
    await hooks(["install", "--repo"], { cwd });
    expect(JSON.parse(read(REPO_FILE))).toMatchObject({ version: 1, hooks: { agentStop: [{ type: "command" }] } });
    expect(await states("--repo", "repo")).toEqual(["copilot connected"]);
    expect(existsSync(path(".copilot"))).toBe(false);
    write("repo/.github/copilot/settings.json", '// off\n{"disableAllHooks": true}');
    expect((await hooks([])).stdout).toContain('Remove "disableAllHooks"');
    await hooks(["remove"]);
    expect(readdirSync(path("repo/.github"))).toEqual(["copilot"]);
  });

  test("claude-code-fleet's file gives way to the user's own", async () => {
    const { hooks, path, write, fleetHome, cwd } = repository();
    const bash = `node ${fleetHome}/hooks/hook-client.js --tool copilot`;
    write(REPO_FILE, JSON.stringify({ version: 1, hooks: { sessionStart: [{ type: "command", bash }] } }));
    const { stdout } = await hooks(["install", "--tools", "copilot"], { cwd });
    expect(stdout).toMatch(/Copilot +created.*\nCopilot +deleted/);
    expect(existsSync(path(REPO_FILE))).toBe(false);
  });
});

describe("at a terminal", () => {
  const AS_TERMINAL =
    "data:text/javascript,process.stdin.isTTY=process.stderr.isTTY=true;process.stderr.hasColors=()=>false";
  const install = ({ scratch }, input, ...flags) =>
    run(scratch, process.execPath, ["--import", AS_TERMINAL, CLI, "hooks", "install", "--tools", "codex", ...flags], {
      input,
    });

  test.each([
    ["y\n", 0],
    ["n\n", 1],
    ["\n", 1],
    ["", 1],
  ])("a line for the agent and a question come first: %j", async (input, expected) => {
    const setup = home();
    const { code, stderr } = await install(setup, input);
    expect(stripVTControlCharacters(stderr)).toMatch(/^Codex +to create .*\nGo ahead\? \[y\/N, or d for the diff\]/);
    expect(code).toBe(expected);
    expect(readdirSync(setup.home)).toEqual(code === 0 ? [".codex", ".config"] : []);
  });

  test("seven agents take at most 40 lines, and d shows the diff before the question comes again", async () => {
    const { scratch } = home();
    const args = ["hooks", "install", "--tools", "claude,codex,copilot,gemini,grok,opencode,pi"];
    const doubting = await openTerminal(scratch, args, { columns: 80, rows: 50 });
    await doubting.waitFor("or d for the diff]");
    doubting.press("d\r");
    await doubting.waitFor("Go ahead? [y/N]");
    expect(doubting.raw()).toMatch(/\+ +"Stop": \[/);
    doubting.press("\r");
    expect(await doubting.exited).toBe(1);

    const terminal = await openTerminal(scratch, args, { columns: 80, rows: 100 });
    expect((await terminal.waitFor("Go ahead?")).match(/ to (create|update) /g)).toHaveLength(7);
    terminal.press("y\r");
    expect(await terminal.exited).toBe(0);
    expect(terminal.text().trimEnd().split("\n").length, terminal.text()).toBeLessThanOrEqual(40);
  });

  test("--yes asks nothing", async () => {
    expect(await install(home(), "", "--yes")).toMatchObject({ code: 0, stderr: "" });
  });
});
