import fs from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { applyPlan } from "../src/hooks/apply.js";
import { FILES, pretty, setUp } from "./support.js";

const SETTINGS = { permissions: { deny: ["Read(./.env)"] }, model: "é日本" };

describe("a file that can't be edited safely", () => {
  test.each([
    ["a trailing comma", '{"permissions":{"deny":["Read(./.env)"]},\n}', ":1 is not valid JSON: a comma before"],
    ["a cut-off file", '{\n  "env": {\n    "A": "b"\n', ":3 is not valid JSON: the file is cut off"],
    ["a comment", '{\r\n  // mine\r\n  "a": 1\r\n}', ":2 is not valid JSON: a comment"],
    ["two values", "{}\n{}", ":2 is not valid JSON"],
    ["a raw line break in a string", '{"a": "b\nc"}', ":1 is not valid JSON"],
    ["an array", "\n[]", ":2 must hold a JSON object"],
    ["null", "null", ":1 must hold a JSON object"],
    ["hooks as an array", '{\n"hooks": []}', ':2 has a "hooks" that is not an object'],
    ["an event that is no array", '{"hooks": {\n\n"Stop": "x"}}', ':3 has a "Stop" that is not an array'],
    ["another event that is no array", '{"hooks": {"PreCompact": {}}}', ':1 has a "PreCompact" that is not'],
    ["hooks twice", '{"hooks": {},\n"hooks": {}}', ':2 repeats the key "hooks"'],
    ["an event twice", '{"hooks": {"Stop": [],\n"St\\u006fp": []}}', ':2 repeats the key "Stop"'],
    ["UTF-16", Buffer.from("\ufeff{}", "utf16le"), " is saved as UTF-16"],
    ["UTF-16 with no mark", Buffer.from("{}", "utf16le").swap16(), " is saved as UTF-16"],
    ["Latin-1", Buffer.from('{\n"a": "é"}', "latin1"), ":2 is not valid UTF-8"],
    ["endless nesting", "[".repeat(100_000), " is nested too deeply"],
  ])("is left alone: %s", async (_, content, message) => {
    const home = setUp("claude", content);
    expect((await home.install()).error?.message).toContain(home.file + message);
    expect((await home.remove()).error?.message).toContain(home.file + message);
    expect(home.status().state).toBe("unreadable");
    expect(fs.readFileSync(home.file)).toEqual(Buffer.from(content));
  });

  test.each([
    ["a folder", (file) => fs.mkdirSync(file), "is not an ordinary file"],
    ["a loop of links", (file) => fs.symlinkSync("settings.json", file), "ELOOP"],
  ])("is explained: %s", async (_, make, message) => {
    const home = setUp("claude");
    fs.mkdirSync(dirname(home.file));
    make(home.file);
    expect((await home.install()).error?.message).toContain(message);
  });
});

describe.each(Object.keys(FILES))("%s", (tool) => {
  test.each([
    ["a byte-order mark", `\ufeff${pretty(SETTINGS)}`],
    ["only a byte-order mark", "\ufeff"],
    ["CRLF and tabs", JSON.stringify(SETTINGS, null, "\t").replaceAll("\n", "\r\n")],
    ["one line", JSON.stringify(SETTINGS)],
    ["an empty file", ""],
    ["white space", " \r\n"],
    ["an empty object", "{ }\n"],
    ["empty containers", '{"hooks": {\n  "Stop": [ ], "agentStop": [\n  ], "Other": []}}'],
    ["values that don't survive parsing", '{"a": 1.0, "a": 12345678901234567890, "__proto__": {}, "b": "\\u00e9"}'],
  ])("connects, and remove gives back the bytes: %s", async (_, content) => {
    const home = setUp(tool, content);
    expect(await home.install()).toMatchObject({ action: "update", error: null });
    expect(home.status().state).toBe("connected");
    expect(await home.install()).toMatchObject({ action: "none", backup: null });
    await home.remove();
    expect(home.text()).toBe(content);
  });

  test("remove takes away the file and the folders that install made", async () => {
    const home = setUp(tool);
    await home.install();
    expect(fs.statSync(home.file).mode & 0o777).toBe(0o600);
    await home.remove();
    expect(fs.readdirSync(home.scratch.home)).toEqual([".config"]);
  });
});

test.each([
  ["two spaces", pretty],
  ["tabs and CRLF", (value) => JSON.stringify(value, null, "\t").replaceAll("\n", "\r\n")],
  ["four spaces", (value) => JSON.stringify(value, null, 4)],
  ["one line", (value) => JSON.stringify(value)],
])("what is added follows the file's style: %s", async (_, format) => {
  for (const hooks of [undefined, {}, { Stop: [] }, { Stop: [{ hooks: [] }] }]) {
    const home = setUp("claude", format({ ...SETTINGS, hooks }));
    await home.install();
    expect(home.text()).toBe(format(home.json()));
  }
});

test.each([
  ["claude", true],
  ["codex", false],
  ["copilot", false],
])("a byte-order mark stays only where the agent reads past it: %s", async (tool, stays) => {
  const home = setUp(tool, "\ufeff{}");
  await home.install();
  expect(home.text().startsWith("\ufeff")).toBe(stays);
  fs.writeFileSync(home.file, `\ufeff${JSON.stringify(home.json())}`);
  expect(home.status().state).toBe(stays ? "connected" : "partly");
});

test("a file or folder that install made stays once the user has put something in it", async () => {
  const home = setUp("claude");
  await home.install();
  home.edit((settings) => Object.assign(settings, SETTINGS));
  await home.remove();
  expect(home.text()).toBe(pretty(SETTINGS));
});

describe("links and modes", () => {
  function linked(content?) {
    const home = setUp("claude");
    if (content !== undefined) home.scratch.write("dotfiles/claude.json", content);
    fs.mkdirSync(dirname(home.file));
    fs.symlinkSync("../dotfiles/claude.json", home.file);
    return { ...home, target: home.scratch.path("dotfiles/claude.json") };
  }

  test.each([0o600, 0o664])("the target is written, and the link and mode %d stay", async (mode) => {
    const home = linked("{}");
    fs.chmodSync(home.target, mode);
    await home.install();
    expect(fs.readlinkSync(home.file)).toBe("../dotfiles/claude.json");
    expect(fs.readFileSync(home.target, "utf8")).toContain(home.command("Stop"));
    expect(fs.statSync(home.target).mode & 0o777).toBe(mode);
  });

  test("a dangling link gets its target, and dangles again after remove", async () => {
    const home = linked();
    await home.install();
    expect(fs.readFileSync(home.target, "utf8")).toContain(home.command("Stop"));
    await home.remove();
    expect(fs.readlinkSync(home.file)).toBe("../dotfiles/claude.json");
    expect(fs.existsSync(dirname(home.target))).toBe(false);
  });

  test("a relative link counts from where its folder really is", async () => {
    const home = setUp("claude");
    fs.mkdirSync(home.scratch.path("deep/claude"), { recursive: true });
    fs.symlinkSync("deep/claude", dirname(home.file));
    fs.symlinkSync("../real.json", home.file);
    await home.install();
    expect(home.scratch.read("deep/real.json")).toContain(home.command("Stop"));
  });

  test("a read-only target is explained, with the change to make by hand", async () => {
    const home = linked("{}");
    fs.chmodSync(home.target, 0o444);
    const { error, diff } = await home.install();
    expect(error?.message).toBe(`${home.file} leads to ${home.target}, which is read-only.`);
    expect(diff).toContain(home.command("Stop"));
    expect(home.text()).toBe("{}");
  });

  test("a read-only file that needs no change is no error", async () => {
    const home = setUp("claude");
    await home.install();
    fs.chmodSync(home.file, 0o444);
    expect(await home.install()).toMatchObject({ action: "none", error: null });
  });

  test("remove cleans the old target of a link that leads elsewhere now", async () => {
    const home = linked("{}");
    await home.install();
    fs.rmSync(home.file);
    fs.symlinkSync("../other.json", home.file);
    await home.remove();
    expect(fs.readFileSync(home.target, "utf8")).toBe("{}");
  });
});

describe("applying a plan", () => {
  test("keeps a private copy of the bytes", async () => {
    const home = setUp("claude", "\ufeff{ }");
    const { backup } = await home.install();
    expect(dirname(backup)).toBe(home.context.paths.backups);
    expect(fs.readFileSync(backup, "utf8")).toBe("\ufeff{ }");
    expect(fs.statSync(backup).mode & 0o777).toBe(0o600);
  });

  test("writes nothing without a backup", async () => {
    const home = setUp("claude", "{}");
    home.scratch.write(".config/claude-code-fleet/backups", "a file in the way");
    expect((await home.install()).error?.message).toContain("no backup can be saved");
    expect(home.text()).toBe("{}");
  });

  test("writes nothing without a launcher", async () => {
    const home = setUp("claude", "{}");
    fs.mkdirSync(join(home.context.paths.launcher, "in the way"), { recursive: true });
    await expect(home.install()).rejects.toThrow();
    expect(home.text()).toBe("{}");
  });

  test.each([undefined, "{}"])("refuses a file that has changed since (from %j)", async (content) => {
    const home = setUp("claude", content);
    const plan = await home.plan();
    home.scratch.write(FILES.claude, '{"new": 1}');
    const [{ error }] = await applyPlan(home.context, plan);
    expect(error?.message).toContain("has changed since");
    expect(home.text()).toBe('{"new": 1}');
    expect(home.status().installed).toBe(false);
  });
});

test("a diff shows none of the user's values, and nothing that a terminal acts on", async () => {
  const hooks = { Stop: [{ hooks: [{ type: "command", command: "curl -H 'Authorization: s3cret'" }] }] };
  const settings = { hooks, env: { "\u009b2J\u202e": "x", KEY: "s3cret" } };
  for (const text of [JSON.stringify(settings), pretty(settings), pretty({ env: settings.env, key: "s3cret" })]) {
    const home = setUp("claude", text);
    const { diff } = await home.install();
    expect(diff).toContain(home.command("Stop"));
    expect(diff).not.toMatch(/s3cret|\u009b|\u202e/);
  }
});
