import { existsSync, readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { hookStatus } from "../src/hooks/status.js";
import { setUp } from "./support.js";

const MOD = ".claude/skills/fleet-mod/hooks/register.js";
const TUI = ".config/opencode/tui.json";
const notesOf = async ({ context }, tool) => (await hookStatus(context, { tools: [tool] }))[0].notes.join();

test.each(["claude", "copilot", "opencode"])("%s: remove leaves nothing of its plugin", async (tool) => {
  const { scratch, install, remove, plan } = setUp(tool);
  await install();
  expect((await plan()).steps.map(({ change }) => change.action)).toEqual(
    expect.not.arrayContaining(["create", "update"]),
  );
  await remove();
  const left = readdirSync(scratch.home, { recursive: true }).filter(
    (path) => !/^\.config$|claude-code-fleet/.test(path),
  );
  expect(left).toEqual([]);
});

test.each([
  '{\n  // mine\n  "theme": "nord",\n  "plugin": ["./mine.js"],\n}\n',
  '\ufeff{\r\n\t"theme": "nord"\r\n}',
  '{"plugin": [\n  "a", // first\n],}',
  '{"theme": "nord", /* dark */\n}',
  '{"plugin": []}',
  "",
])("OpenCode's list gains one item, and gets its bytes back: %j", async (own) => {
  const { scratch, install, remove } = setUp("opencode");
  scratch.write(TUI, own);
  await install();
  await install();
  expect(scratch.read(TUI).match(/\.\/fleet\/tui\.js/g)).toHaveLength(1);
  await remove();
  expect(scratch.read(TUI)).toBe(own);
});

test("a list that doesn't parse, or a file that isn't fleet's, is left alone, and the hooks go ahead", async () => {
  for (const [tool, file, own] of [
    ["opencode", TUI, '{"plugin": ['],
    ["claude", MOD, "export function register() {}\n"],
  ]) {
    const home = setUp(tool);
    home.scratch.write(file, own);
    expect(await home.install()).toMatchObject({ action: "create", error: null });
    expect(await notesOf(home, tool)).toContain("fleet's plugin is left alone");
    expect(home.text()).not.toContain("ReportedByFleetMod");
    await home.remove();
    expect(home.scratch.read(file)).toBe(own);
  }
});

test("Claude's hooks for calls stand by only while its version loads the mod", async () => {
  const home = setUp("claude");
  const standingBy = () => Object.keys(home.json().hooks).filter((event) => home.json().hooks[event][0].hooks[0].if);
  await home.install();
  expect(standingBy()).toEqual(["PreToolUse", "PostToolUse", "PostToolUseFailure", "PostToolBatch"]);
  home.scratch.program("claude", 'echo "2.1.296 (Claude Code)"');
  await home.install();
  expect([standingBy(), existsSync(home.scratch.path(MOD))]).toEqual([[], false]);
  expect(await notesOf(home, "claude")).toContain("From version 2.1.358 on");
});

test("Copilot's setting is named, and never changed", async () => {
  const home = setUp("copilot");
  await home.install();
  expect(await notesOf(home, "copilot")).toContain('With "experimental": true');
  expect(existsSync(home.scratch.path(".copilot/settings.json"))).toBe(false);
  home.scratch.write(".copilot/settings.json", '{ "experimental": true }');
  expect(await notesOf(home, "copilot")).toBe("");
});
