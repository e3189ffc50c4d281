import { expect, test } from "vitest";
import { CLI } from "../support/cli.js";
import { askingAgent, bash, openRequests } from "../support/requests.js";
import { standIn } from "../support/stand-in.js";
import { KEYS, openTerminal, runInTerminal } from "../support/terminal.js";
import { testHome } from "../support/test-home.js";
import { openTimedDashboard } from "../support/timed-dashboard.js";

async function watching() {
  const scratch = testHome();
  const parts = await askingAgent(scratch);
  await parts.agent.fire("UserPromptSubmit", { prompt: "Go" });
  const terminal = await openTimedDashboard(scratch);
  await terminal.waitFor("thinking");
  const lookThenPress = async (shown: string | RegExp, key: string) => {
    await terminal.waitFor(shown);
    terminal.pass(600);
    // Another key comes first, since the same one twice in a row could be held down.
    await terminal.press(KEYS.right);
    await terminal.press(key);
  };
  return { ...parts, scratch, terminal, lookThenPress };
}

test("y allows the request on screen, but not one that has only just taken its place, nor when pasted", async () => {
  const { scratch, observer, terminal, ask, lookThenPress } = await watching();
  const other = await openTerminal(scratch);
  const [first, second] = [await ask(bash("echo first")), await ask(bash("echo second"))];
  await other.waitFor(/ {2}echo first[\s\S]*y allow once/);
  await lookThenPress(/ {2}echo first[\s\S]*y allow once/, "yyy");
  await lookThenPress(/ {2}echo first/, "\x1b[200~y\x1b[201~");
  await lookThenPress(/ {2}echo first/, "y");
  await terminal.waitFor(/ {2}echo second/);
  terminal.pass(499);
  await terminal.press(`${KEYS.right}y`);
  expect(await terminal.waitFor("only just appeared")).not.toContain("Approval sent");
  expect(await first.decision).toEqual({ behavior: "allow" });
  expect(await openRequests(observer)).toMatchObject([{ sent: "allow" }, { sent: null }]);

  await lookThenPress(/ {2}echo second/, "N");
  await terminal.waitFor("Note:");
  await terminal.press("Not now\r");
  expect(await second.decision).toEqual({ behavior: "deny", message: "Not now" });
  await other.waitFor("allow sent: Bash: echo first");
});

test("a late word about a request that has left the screen doesn't erase a newer notice", async () => {
  const { scratch, observer, terminal, ask, lookThenPress } = await watching();
  const neighbour = standIn(scratch, "claude", { session_id: "s2", cwd: "/projects/blog" });
  await neighbour.fire("UserPromptSubmit", { prompt: "Write" });
  const first = await ask(bash("echo first"));
  await terminal.waitFor(/blog[\s\S]* {2}echo first[\s\S]*y allow once/);

  process.kill(observer.pid, "SIGSTOP");
  await lookThenPress("y allow once", "y");
  await terminal.press(KEYS.down);
  await terminal.press(KEYS.tab);
  await terminal.waitFor("Sorted by name");
  process.kill(observer.pid, "SIGCONT");
  expect(await first.decision).toEqual({ behavior: "allow" });
  await neighbour.fire("PreToolUse", bash("echo later"));
  expect(await terminal.waitFor("echo later")).toContain("Sorted by name");
});

test("a command is shown in full, hidden characters marked, before it can be allowed", async () => {
  const { observer, terminal, ask, lookThenPress } = await watching();
  const request = await ask(bash(`echo ${"harmless ".repeat(34)}\n${"true\n".repeat(25)}rm -rf \u202e~`));
  await lookThenPress("more lines: Space", "y");
  await lookThenPress(/PERMISSION[\s\S]*lines 1-/, "y");
  await terminal.waitFor("rm -rf ⟨U+202E⟩~");
  expect(await openRequests(observer)).toMatchObject([{ sent: null }]);
  await lookThenPress("rm -rf", "y");
  expect(await request.decision).toEqual({ behavior: "allow" });
});

test("an edit is a diff, and questions take options, several options and free text", async () => {
  const { scratch, terminal, ask, lookThenPress } = await watching();
  scratch.write("a.ts", "a\nb\n");
  const edit = await ask({
    tool_name: "Edit",
    tool_input: { file_path: scratch.path("a.ts"), old_string: "a\nb", new_string: "a\nc" },
  });
  await lookThenPress("y allow once", " ");
  await lookThenPress(/a\.ts .*1 added, 1 removed\n +1 +a\n +2 -b\n +2 \+c/, "n");
  expect(await edit.decision).toMatchObject({ behavior: "deny" });
  await edit.finish();

  const options = ["Red", "Green", "Blue"].map((label) => ({ label }));
  const questions = [
    { question: "One?", options },
    { question: "Many?", options, multiSelect: true },
    { question: "Own?", options },
  ];
  const asked = await ask({ tool_name: "AskUserQuestion", tool_input: { questions } });
  for (const [shown, keys] of [
    ["y answer", "y"],
    ["QUESTION 1 of 3", "2"],
    ["❯ 2. Green", KEYS.enter],
    ["QUESTION 2 of 3", " 3 "],
    ["❯ 3. [x] Blue", KEYS.enter],
    ["QUESTION 3 of 3", "G"],
    ["❯ 4. Something else", KEYS.enter],
    ["Your answer:", "Teal\r"],
  ]) {
    await terminal.waitFor(shown);
    await terminal.press(keys);
  }
  expect((await asked.decision).updatedInput.answers).toEqual({
    "One?": "Green",
    "Many?": "Red, Blue",
    "Own?": "Teal",
  });
});

test("Enter never approves, and a turns away mode on and off", async () => {
  const { observer, terminal, ask, lookThenPress } = await watching();
  await terminal.press("a");
  await terminal.waitFor("AWAY");
  const request = await ask({ ...bash("git push"), agent_id: "helper" });
  await lookThenPress("y allow once", KEYS.enter);
  await terminal.waitFor("Can't jump");
  expect(await openRequests(observer)).toMatchObject([{ sent: null, by: "away" }]);
  await terminal.press("a");
  expect(await request.decision).toBeUndefined();
  await terminal.waitFor((screen) => !screen.includes("AWAY") && !screen.includes("y allow once"));
});

/** Sends a key as a keyboard does while it is held: once, again after the delay, and then 25 times a second. */
async function holdDown(terminal, key: string, delay: number) {
  await terminal.press(key);
  terminal.pass(delay);
  for (let count = 0; count < 25; count++, terminal.pass(40)) await terminal.press(key);
  await terminal.press("?");
  await terminal.waitFor("Keys");
}

test.each([660, 2000])("a y that is held, with a repeat delay of %i ms, allows one request", async (delay) => {
  const { observer, terminal, ask, lookThenPress } = await watching();
  await ask(bash("npm test"));
  await ask(bash("git push --force"));
  await lookThenPress(/ {2}npm test[\s\S]*y allow once/, "");
  await holdDown(terminal, "y", delay);
  expect(await openRequests(observer)).toMatchObject([{ sent: "allow" }, { sent: null }]);
});

test("a y that is held doesn't allow a long command, and a held Enter sends no answers", async () => {
  const { observer, terminal, ask, lookThenPress } = await watching();
  const long = await ask(bash("echo step\n".repeat(25)));
  await lookThenPress("more lines: Space", "");
  await holdDown(terminal, "y", 600);
  expect(await openRequests(observer)).toMatchObject([{ sent: null }]);

  await long.finish();
  await terminal.press("?");
  const questions = ["One?", "Two?"].map((question) => ({ question, options: [{ label: "Yes" }] }));
  await ask({ tool_name: "AskUserQuestion", tool_input: { questions } });
  await lookThenPress("y answer", "y");
  await terminal.waitFor("QUESTION 1 of 2");
  await holdDown(terminal, KEYS.enter, 600);
  expect(await openRequests(observer)).toMatchObject([{ kind: "question", sent: null }]);
});

test("a y just after Y may be that key held down, and saves no rule", async () => {
  const { terminal, ask, lookThenPress } = await watching();
  const rules = [{ toolName: "Bash", ruleContent: "git push:*" }];
  const suggestion = { type: "addRules", rules, behavior: "allow", destination: "localSettings" };
  const request = await ask({ ...bash("git push"), permission_suggestions: [suggestion] });
  await lookThenPress("y allow once", "Y");
  terminal.pass(2000);
  await terminal.press("y");
  await terminal.waitFor(/Bash\(git push:\*\)[\s\S]*That key may be held down/);
  terminal.pass(2200);
  await terminal.press("y");
  expect(await request.decision).toEqual({ behavior: "allow", updatedPermissions: [suggestion] });
});

test("a plan's approval names its mode, M chooses another, and the notice goes with the request", async () => {
  const { terminal, ask, lookThenPress } = await watching();
  const plan = await ask({ tool_name: "ExitPlanMode", tool_input: { plan: "# Tidy up" } });
  await lookThenPress("y approve, then manually approve edits", "M");
  await lookThenPress("y approve, then auto-accept edits", "y");
  expect((await plan.decision).updatedPermissions).toMatchObject([{ mode: "acceptEdits" }]);
  await terminal.waitFor("Approval sent.");
  await ask(bash("rm notes"));
  expect(await terminal.waitFor(/ {2}rm notes/)).not.toContain("Approval sent.");
});

test("a file that changes while its request is on screen is shown anew", async () => {
  const { scratch, terminal, ask, lookThenPress } = await watching();
  const request = await ask({ tool_name: "Write", tool_input: { file_path: scratch.path("a"), content: "new\n" } });
  await terminal.waitFor(/creates ~\/a .*1 added, 0 removed/);
  scratch.write("a", "mine\n");
  await lookThenPress(/replaces ~\/a .*1 added, 1 removed\n +1 -mine/, "y");
  expect(await request.decision).toEqual({ behavior: "allow" });
});

test("keys typed before the first frame all act, but a y among them allows nothing", async () => {
  const scratch = testHome();
  const { agent, observer, ask } = await askingAgent(scratch);
  await agent.fire("UserPromptSubmit", { prompt: "Go" });
  await ask(bash("echo unseen"));
  const typingEarly = async (keys: string) => {
    const gate = ["/bin/sh", "-c", 'read -r go; exec "$@"', "sh", process.execPath, CLI];
    const terminal = await runInTerminal(scratch, gate);
    terminal.press(`\r${keys}`);
    return terminal;
  };
  await (await typingEarly("y")).waitFor("only just appeared");
  expect(await openRequests(observer)).toMatchObject([{ sent: null }]);
  await (await typingEarly(`${KEYS.down}/no such name`)).waitFor(/No session matches[\s\S]*no such name/);
  expect(await (await typingEarly("q")).exited).toBe(0);
});
