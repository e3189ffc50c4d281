import { describe, expect, test } from "vitest";
import { crowd } from "../support/crowd.js";
import { installHookScript } from "../support/hooks.js";
import { fleetOk, startObserver, stopObserverAtEnd } from "../support/observer.js";
import { standIn } from "../support/stand-in.js";
import { KEYS, openTerminal, type TestTerminal } from "../support/terminal.js";
import { testHome } from "../support/test-home.js";
import { createTmux } from "./support/tmux.js";

async function openWith(events: object[], columns = 80, rows = 24, env = {}) {
  const scratch = testHome();
  await fleetOk(scratch, ["hooks", "install", "--yes", "--tools", "claude"]);
  const observer = await startObserver(scratch);
  await observer.send(...events);
  const terminal = await openTerminal(scratch, [], { columns, rows, env });
  await terminal.waitFor("? help");
  return { scratch, observer, terminal };
}

const cursorRow = (screen: string) => screen.split("\n").find((line) => line.startsWith("❯")) ?? "";
const onRow = (terminal: TestTerminal, name: string) => terminal.waitFor((screen) => cursorRow(screen).includes(name));

/** The cell in which each row's age ends. */
function ageColumns({ emulator, lines }: TestTerminal) {
  return lines().flatMap((line, row) => {
    if (!/^[❯ ](\d | {2})?[!?✗✓●○~·-] /.test(line)) return [];
    const cells = Array.from({ length: emulator.cols }, (_, x) =>
      emulator.buffer.active.getLine(row).getCell(x).getChars(),
    );
    const age = / \d+[smh] /.exec(cells.map((cell) => (/^[ -~]$/.test(cell) ? cell : "_")).join(""));
    return [age.index + age[0].length];
  });
}

describe.each([
  [40, 15],
  [80, 24],
  [120, 30],
])("60 sessions at %ix%i", (columns, rows) => {
  test("the header, the cursor and the footer stay, and the columns line up", async () => {
    const { terminal } = await openWith(crowd(60), columns, rows);
    function expectFrame() {
      expect(terminal.lines()[0]).toMatch(/fleet +18 need you +12 done/);
      expect(terminal.lines().at(-1)).toContain("? help");
      expect(ageColumns(terminal).length).toBeGreaterThanOrEqual(rows / 2);
      expect(new Set(ageColumns(terminal)).size).toBe(1);
    }
    await onRow(terminal, "api-0");
    await terminal.waitFor(/^ {2,3}git push origin fix-0|│ {3}git push origin fix-0/m);
    expectFrame();
    terminal.press("G");
    await onRow(terminal, "exited");
    expectFrame();
    terminal.press("g3]");
    await onRow(terminal, "etl-10");
    expectFrame();

    terminal.press(" ");
    await terminal.waitFor(/Wants to run[\s\S]*git push origin fix-10[\s\S]*Esc back/);
    terminal.press("t");
    await terminal.waitFor("2 commands, 1 failed");
    terminal.press("o");
    await terminal.waitFor("✗ Bash: npm test");
    terminal.press("e");
    await terminal.waitFor("Why fleet believes");
    terminal.press("?");
    await terminal.waitFor(/Help[\s\S]*Move/);
    expect(terminal.isAlternateScreen()).toBe(true);
    terminal.press("q");
    expect(await terminal.exited).toBe(0);
    expect([terminal.isAlternateScreen(), terminal.text().trim()]).toEqual([false, ""]);
    expect(terminal.raw()).not.toContain("\x1b[2J");
  });
});

test("it follows a resize during updates, and the cursor sticks to its session", async () => {
  const { observer, terminal } = await openWith(crowd(60), 120, 30);
  terminal.press("2");
  await onRow(terminal, "web-1");
  for (const [columns, rows] of [
    [40, 15],
    [100, 40],
    [80, 24],
  ]) {
    const sent = observer.send({ event: "Interrupt", session_id: "s0" }, { event: "Stop", session_id: "s1" });
    terminal.resize(columns, rows);
    await sent;
    await terminal.waitFor(
      (screen) =>
        /16 need you/.test(screen) &&
        screen.split("\n").at(-1).includes("? help") &&
        screen.includes(`\n${"─".repeat(columns)}\n`),
    );
    expect(cursorRow(terminal.text())).toContain("✓ web-1");
  }
});

test("filter, sort, seen and mute, agreed between two dashboards", async () => {
  const { scratch, terminal } = await openWith(crowd(10));
  const other = await openTerminal(scratch);
  terminal.press("/shall go\r");
  await terminal.waitFor(/filter: "shall go" +1 of 10/);
  await onRow(terminal, "docs-4");
  terminal.press("m");
  await other.waitFor(/1 done[\s\S]*· docs-4/);
  terminal.press("z");
  await other.waitFor(/docs-4.*muted/);

  terminal.press(KEYS.escape);
  await terminal.waitFor("api-0");
  terminal.press("f");
  await terminal.waitFor(/filter: need you +3 of 10[\s\S]*api-0.*\n.*web-1.*\n.*etl-2/);
  terminal.press(KEYS.tab);
  await expect.poll(terminal.text).toMatch(/api-0.*\n.*etl-2.*\n.*web-1/);
});

test("an agent's text stays text, and NO_COLOR loses no state", async () => {
  const hostile = '- said "hi" \\ $(x)\n\x1b]52;c;aGk=\x07\x1b[2J\x9b31m\u202e<!channel> #{pane_id}';
  const session = { session_id: "s", cwd: `/src/${hostile}`, model: hostile };
  const events = [
    { event: "UserPromptSubmit", ...session, prompt: hostile },
    { event: "Stop", ...session, last_assistant_message: hostile },
    { event: "Request", ...session, request_kind: "permission", tool_name: "Bash", tool_input: { command: hostile } },
  ];
  const { terminal } = await openWith(events, 120, 30, { NO_COLOR: "1" });
  await terminal.waitFor(/! .*allow\?[\s\S]*- said "hi" \\ \$\(x\)↵/);
  terminal.press(" ");
  await terminal.waitFor(/Esc back/);
  expect(terminal.text()).toContain("⟨U+001B⟩]52;c;aGk=⟨U+0007⟩⟨U+001B⟩[2J⟨U+009B⟩31m⟨U+202E⟩<!channel> #{pane_id}");
  terminal.press("t");
  await terminal.waitFor(/You {2}[\s\S]*Claude {2}/);
  for (const harm of ["\x1b]52", "\x1b[2J", "\x9b", "\u202e", "\x1b[33m"]) expect(terminal.raw()).not.toContain(harm);
});

test("it says when it has lost the observer, and comes back", async () => {
  const { observer, terminal } = await openWith(crowd(3));
  await observer.kill();
  await terminal.waitFor("Reconnecting");
  await terminal.waitFor((screen) => !screen.includes("Reconnecting") && screen.includes("api-0"));
  expect(terminal.lines()[0]).toContain("3 need you");
});

test("d stops an agent after a question that names it, and a pasted y is no answer", async () => {
  const { scratch, observer, terminal } = await openWith([]);
  const agent = standIn(scratch, "claude");
  await agent.fire("UserPromptSubmit", { prompt: "Go" });
  await terminal.waitFor("d quit agent");
  terminal.press("dy/");
  await terminal.waitFor("Esc cancel");
  terminal.press(KEYS.enter);
  await terminal.waitFor("d quit agent");
  terminal.press("d");
  await terminal.waitFor(`Quit the agent of shop (claude, pid ${agent.pid})?`);
  expect(await observer.list()).toMatchObject([{ state: "thinking" }]);
  terminal.press("y");
  expect(await agent.exited).toEqual([null, "SIGTERM"]);
  await terminal.waitFor(/OFFLINE[\s\S]*Stopped shop/);
});

test("p shows a session's pane, and sends it no key", async () => {
  const { scratch, terminal } = await openWith([]);
  const tmux = createTmux(scratch);
  const pane = tmux.openPane();
  pane.run([
    "sh",
    "-c",
    `echo '{"session_id":"s","cwd":"/src/shop"}' | ${installHookScript(scratch).launcher} claude UserPromptSubmit ${pane.pid}; echo $((6 * 7))`,
  ]);
  await terminal.waitFor("p peek");
  terminal.press("p");
  await terminal.waitFor(/read-only[\s\S]*\n42\n/);
  terminal.press("xyx?");
  await terminal.waitFor("Help");
  expect(pane.text()).not.toContain("xyx");
});

test("the first run changes nothing until asked, then installs, tests and names the step that is left", async () => {
  const old = {
    hooks: [{ type: "command", command: "node /x/.config/claude-code-fleet/hooks/hook-client.js --tool claude" }],
  };
  const settings = JSON.stringify({ hooks: { Stop: [old] } });
  const files = {
    ".claude/settings.json": settings,
    ".codex/config.toml": "",
    ".config/claude-code-fleet/models.json": '{"models":[{"name":"work"}]}',
  };
  const scratch = testHome({ files });
  stopObserverAtEnd(scratch);
  const terminal = await openTerminal(scratch);
  await terminal.waitFor(/Codex +found +not connected +~\/.codex\/hooks.json\n +Copilot +not found/);
  expect(terminal.text()).toContain("claude-code-fleet, with 1 profile, 0 pools and 1 hook.");
  terminal.press("d");
  await terminal.waitFor(/DEMO[\s\S]*api:fix-auth/);
  terminal.press("q");
  await terminal.waitFor("Nothing has been changed so far.");
  terminal.press("s");
  await terminal.waitFor(/Claude Code +~\/.claude\/settings.json[\s\S]*Make this change\?/);
  expect(scratch.read(".claude/settings.json")).toBe(settings);
  terminal.press("y");
  await terminal.waitFor(/Codex +~\/.codex\/hooks.json/);
  // A second y at once would count as a held key.
  terminal.press("j");
  await terminal.waitFor("lines 2-");
  terminal.press("y");
  await terminal.waitFor(/✓ Claude Code +connected; a test event arrived[\s\S]*! Codex[\s\S]*Trust all/);
  terminal.press(KEYS.enter);
  await terminal.waitFor("Start an agent");
  // Nobody runs Codex here, so its hooks' review is no news.
  expect(terminal.text()).not.toContain("Codex: ");

  await standIn(scratch, "claude").fire("SessionStart");
  scratch.write(".claude/settings.json", "{}");
  await terminal.waitFor(/Claude Code: fleet's hooks have been removed\..* Esc hides *\n/);
  terminal.press(KEYS.escape);
  await expect.poll(terminal.text).not.toContain("have been removed");
  const next = await openTerminal(scratch);
  await next.waitFor("shop");
  expect(next.text()).not.toContain("have been removed");
});

test("at 80 columns the detail has the whole answer where there is room, and else keeps its last line", async () => {
  const answer = "It is fixed.\n\n- one\n- two\n\nShall I commit?";
  const turn = (tool: string) => {
    const session = { tool, session_id: tool, cwd: "/src/billing" };
    const calls = ["a", "b", "c"].flatMap((id) =>
      ["PreToolUse", "PostToolUse"].map((event) => ({ event, tool_name: "Read", tool_use_id: id })),
    );
    const events = [
      { event: "UserPromptSubmit", prompt: "Fix it" },
      ...calls,
      { event: "Stop", last_assistant_message: answer },
    ];
    return events.map((event) => ({ ...session, ...event }));
  };
  const { terminal } = await openWith([...turn("claude"), ...turn("opencode")]);
  const screen = await terminal.waitFor(/Read[\s\S]*Last said:\n +It is fixed\.[\s\S]*two[\s\S]*Shall I commit\?/);
  expect(screen).toContain("billing@opencode");
  terminal.resize(64, 14);
  await terminal.waitFor((text) => !text.includes("It is fixed") && text.includes("Last said: Shall I commit?"));
  await terminal.waitFor("bill…@opencode");
});

test("in a popup with a full list, the little room for the detail goes to the command", async () => {
  const command = "make deploy\nmake check\nmake clean";
  const asks = { event: "Request", request_kind: "permission", tool_name: "Bash", tool_input: { command } };
  const longest = { session_id: "first", cwd: "/src/shop", timestamp: Date.now() - 86_400_000 };
  const { terminal } = await openWith([{ ...asks, ...longest }, ...crowd(20)], 70, 17);
  expect(await terminal.waitFor("more lines: Space")).toMatch(/─\n +make deploy.*\n +… 3 more lines/);
});
