import { readFileSync } from "node:fs";
import { builtInAdapters } from "@fleet/adapters/built-in";
import { describe, expect, test } from "vitest";
import { parseCapture } from "../../terminals/src/tmux/views.js";
import { promptText } from "../src/control/prompts/text.js";
import { dialogOf } from "../src/control/tmux/dialogs.js";
import { textToPaste } from "../src/control/tmux/replies.js";
import { holdsPaste, showsCommand } from "../src/control/tmux/shown-text.js";

const answersOf = (tool: string) => builtInAdapters.find(({ name }) => name === tool).answers;

/** What `capture-pane -e` printed for the real agent, in 120 columns. */
function screenOf(tool: string, name: string, change = (capture: string) => capture) {
  const screens = JSON.parse(readFileSync(new URL(`fixtures/${tool}-screens.json`, import.meta.url), "utf8"));
  return { ...screens[name], columns: 120, ...parseCapture(change(screens[name].capture)) };
}

/** A screen with more rows above the first that has `mark` in it. */
function withRows(screen, mark: string, ...added: string[]) {
  return {
    ...screen,
    rows: screen.rows.toSpliced(
      screen.rows.findLastIndex((row) => row.includes(mark)),
      0,
      ...added,
    ),
  };
}

const request = (command: string, id = "r1") => ({ id, kind: "permission", sent: null, detail: { command } });
function verdict(tool: string, screen, command: string, ...others) {
  const dialog = dialogOf(request(command), [request(command), ...others], answersOf(tool).keys, screen);
  return dialog.cause ?? dialog;
}

const WORDS = Array.from({ length: 40 }, (_, index) => `word${index}`).join(" ");
const SHORT = "touch approved.txt";
const WRAPPED = `touch a.txt && echo "two  spaces" '${WORDS}' ${"x".repeat(150)} foo-bar/baz-${"qux-/".repeat(30)} end`;
const multi = (tab: string) =>
  `touch a.txt\n\n  echo "in${tab}dent  ed" 日本語 \ncat <<'EOF'\n› 1. Yes, proceed (y)\n$ ls **b** \`x\`\nEOF\n`;

describe.each([
  { tool: "codex", allow: "y", tab: "", hidden: "touch abc [31mredz" },
  { tool: "copilot", allow: "1", tab: "  ", hidden: "touch abc red" },
])("$tool's dialog", ({ tool, allow, tab, hidden }) => {
  const on = (name: string, command: string, ...others) => verdict(tool, screenOf(tool, name), command, ...others);

  test("is matched when short, wrapped or of several lines, and gives its own keys", () => {
    for (const found of [on("short", SHORT), on("wrapped", WRAPPED), on("multi", multi(tab))])
      expect(found).toMatchObject({ keys: { allow, deny: "Escape" } });
  });

  test.each([
    ["short", "touch approved"],
    ["short", "approved.txt"],
    ["short", "touch  approved.txt"],
    ["short", `${SHORT}; rm -r .`],
    ["short", `${SHORT}\n\nrm -r .`],
    ["wrapped", WRAPPED.replace("two  spaces", "two spaces")],
    ["wrapped", WRAPPED.slice(0, -4)],
    ["multi", "ls **b** `x`\nEOF"],
    ["multi", multi(tab).replace("\n  echo", "\necho")],
    ["multi", multi(tab).replace("\ncat", "cat")],
    ["multi", multi(tab).replace("`\nEOF", "`EOF")],
  ])("on the %s screen is not that of near miss %#", (name, command) => {
    expect(on(name, command)).toMatch(/another command/);
  });

  test("is refused when it is cut, or can't show the command", () => {
    expect(on("tall", "touch a.txt")).toMatch(/not wholly visible/);
    expect(on("multi", multi("\t"))).toMatch(/hidden characters/);
    const cut = { ...request(SHORT), detail: { command: SHORT, cut: true } };
    expect(dialogOf(cut, [cut], answersOf(tool).keys, screenOf(tool, "short")).cause).toMatch(/not wholly visible/);
  });

  test("is refused when another request could look the same", () => {
    const real = request("touch a\u202eb\u200bc \x1b[31mred\rz", "r2");
    expect(on("hidden", hidden, real)).toMatch(/another open request/);
    expect(on("short", SHORT, request(SHORT, "r2"))).toMatch(/another open request/);
    expect(on("short", SHORT, request("ls", "r2"))).toHaveProperty("keys");
  });

  test("is not found in the conversation", () => {
    const [dialog, idle] = [screenOf(tool, "short"), screenOf(tool, "idle")];
    const rows = [...dialog.rows, ...idle.rows.slice(-5)];
    expect(verdict(tool, { ...idle, rows }, SHORT)).toMatch(/no dialog/);
  });
});

test("a heading in Codex's command or reason doesn't hide the real command", () => {
  const short = screenOf("codex", "short");
  const inCommand = ["  $ rm -r .", "", "  Would you like to run the following command?", ""];
  expect(verdict("codex", withRows(short, "$ touch", ...inCommand), SHORT)).toMatch(/another command/);
  expect(verdict("codex", withRows(short, "$ touch", "  $ ls", ""), "ls")).toMatch(/another command/);
});

test("a dialog that asks for more than the command is refused", () => {
  const widened = withRows(screenOf("codex", "short"), "$ touch", "  Permission rule: network", "");
  expect(verdict("codex", widened, SHORT)).toMatch(/no dialog/);
  expect(verdict("copilot", screenOf("copilot", "outside"), "/var/tmp/../tmp/nope/x")).toMatch(/no dialog/);
});

test("a row may end early only where the next word or part of one would not fit", () => {
  const shows = (lines: string[], command: string) => showsCommand({ lines, prefix: "", width: 10 }, command);
  expect(shows(["ls some-", "name"], "ls some-name")).toBe(true);
  expect(shows(["ls 日本語", "  b"], "ls 日本語   b")).toBe(true);
  expect(shows(["ls -", "l"], "ls -l")).toBe(false);
  expect(shows(["echo a", "rm x"], "echo a rm x")).toBe(false);
  expect(shows(["rm -r /", "tmp/x"], "rm -r /tmp/x")).toBe(false);
});

describe.each(["claude", "codex", "copilot"])("%s's input box", (tool) => {
  const { reply } = answersOf(tool);
  const lines = (name: string) => reply.input(screenOf(tool, name))?.lines;

  test("is empty, holds a draft, or is not to be typed in", () => {
    expect(lines("idle")).toEqual([]);
    expect(lines("draft")).toEqual(["my draft"]);
    expect(lines("space")).toHaveLength(1);
    expect(lines("bang")).toBeUndefined();
    expect(lines("short")).toBeUndefined();
  });

  test("holds a paste only if it shows that and no more", () => {
    const holds = (name: string, text: string) => holdsPaste(lines(name), text, reply.foldedPaste);
    expect(holds("draft", "my draft")).toBe(true);
    expect(holds("many", `${"a\n".repeat(30)}b`)).toBe(true);
    expect(["draft", "my", "not my draft"].map((text) => holds("draft", text))).toEqual([false, false, false]);
    expect(holds("idle", "Ask Codex to do anything")).toBe(false);
  });

  test("gets text without control characters, and never a command", () => {
    const pasted = (text: string) => textToPaste(promptText(text, false), reply);
    expect(pasted(" a\r\nb\x1b[201~\x03\u009b\tc\n")).toBe("a\nb\tc");
    expect(pasted("see @src")).toBe("see @src ");
    for (const text of ["/clear", "\n !ls", "\x1b[0m/exit", "\u200b!ls"])
      expect(() => pasted(text)).toThrow(/as a command/);
    expect(() => pasted("\x03 \n")).toThrow(/empty/);
  });
});

test("Claude's placeholder is no draft, a colour is not dimness, and a dialog over a draft is seen", () => {
  const { input } = answersOf("claude").reply;
  const showing = (text: string) => input(screenOf("claude", "idle", (idle) => idle.replace("\x1b[7m ", text))).lines;
  expect(showing('\x1b[7mT\x1b[0;2mry "fix it"')).toEqual([]);
  expect(showing("\x1b[7mT\x1b[0m\x1b[38;2;2;2;2myped")).toEqual(["Typed"]);
  expect(showing("\x1b[7mT")).toEqual(["T"]);
  expect(input(screenOf("claude", "pasted-in-dialog"))).toBeUndefined();
});
