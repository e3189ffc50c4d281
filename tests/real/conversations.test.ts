import { stopObserver } from "@fleet/observer-core/client";
import { describe, expect, test } from "vitest";
import { fleet } from "../support/cli.js";
import { createRepository } from "../support/git.js";
import { filesHolding } from "../support/hooks.js";
import { CLOSING_QUESTION, LONG_ANSWER } from "../support/long-answer.js";
import { fleetOk } from "../support/observer.js";
import { unlessBrief } from "./support/brief.js";
import { claude, codex, copilot, gemini, grok, opencode, pi } from "./support/drivers/index.js";
import { call, edit, say, shell, subagent } from "./support/model/steps.js";
import { countedAndServed } from "./support/served.js";
import { observedStage } from "./support/state-table.js";

/** Each agent's own way to turn the line `b` into `B`. */
const REPLACING = {
  claude: (file_path) => [call("Read", { file_path }), call("Edit", { file_path, old_string: "b", new_string: "B" })],
  codex: (path) => [call("apply_patch", `*** Begin Patch\n*** Update File: ${path}\n@@\n a\n-b\n+B\n*** End Patch\n`)],
  copilot: (path) => [call("edit", { path, old_str: "b", new_str: "B" })],
  gemini: (file_path) => [call("replace", { file_path, old_string: "b", new_string: "B", instruction: "Raise it" })],
  grok: (file_path) => [call("search_replace", { file_path, old_string: "b", new_string: "B" })],
  opencode: (filePath) => [call("read", { filePath }), call("edit", { filePath, oldString: "b", newString: "B" })],
  pi: (path) => [call("edit", { path, edits: [{ oldText: "b", newText: "B" }] })],
};

async function talkingTo(driver) {
  const stage = await observedStage();
  createRepository(stage.scratch, "project", { "a.txt": "a\nb\nc\n" });
  const agent = await stage.start(driver, { args: driver === gemini ? ["--approval-mode=auto_edit"] : [] });
  const session = async () => (await stage.observer.list()).find(({ state }) => state !== "offline");
  const log = async (selector = "project") => JSON.parse(await fleetOk(stage.scratch, ["log", selector, "--json"]));
  async function turn(prompt: string, answer: string, steps = []) {
    await agent.prompt(prompt, [...steps, say(answer)]);
    await agent.pane.waitFor(answer.slice(-20));
    await expect.poll(session, { timeout: 30_000 }).toMatchObject({ state: "idle", reason: "done", prompt });
    await agent.waitUntilIdle();
  }
  const said = async () =>
    (await log()).items.map(({ type, text, summary }) => (type === "compaction" ? type : (text ?? summary)));
  return { ...stage, agent, session, log, turn, said };
}

describe.each([claude, codex, grok, pi, ...unlessBrief(copilot, gemini, opencode)])("$name", (driver) => {
  test("a long answer comes back exactly, with its calls, its subagent and its changes, also once it has ended", async () => {
    const { scratch, project, observer, agent, session, log, turn } = await talkingTo(driver);
    const helping = [subagent("Count the tokens", [shell("echo nine"), say("There are nine.")])];
    await turn("Move the cart", LONG_ANSWER, [
      shell("echo hello"),
      shell("sh missing.sh"),
      edit(`${project}/new.txt`, "new\n"),
      ...REPLACING[driver.tool](`${project}/a.txt`),
      ...(driver === pi ? [] : helping),
      ...(driver.subagentsRunInBackground ? [say("A helper is on it.")] : []),
    ]);
    expect(LONG_ANSWER).toHaveLength(6000);
    expect(await fleet(scratch, ["last", "."], { cwd: project })).toEqual({
      code: 0,
      stdout: `${LONG_ANSWER}\n`,
      stderr: "",
    });

    const whole = await log();
    const callOf = (summary: RegExp) => whole.items.find((item) => summary.test(item.summary));
    expect(whole).toMatchObject({ source: "transcript", notes: [] });
    expect(whole.items.filter(({ type }) => type === "prompt")).toMatchObject([{ text: "Move the cart" }]);
    expect(whole.items.at(-1)).toMatchObject({ type: "answer", text: LONG_ANSWER });
    expect(callOf(/^Bash: echo hello$/)).toMatchObject({ result: "ok", output: expect.stringMatching(/^hello\s*$/) });
    expect(callOf(/^Bash: sh missing.sh$/)).toMatchObject({
      result: "failed",
      output: expect.stringContaining("No such file"),
    });
    expect(callOf(/^(Edit|Write) new.txt$/).diffs).toEqual([
      { path: `${project}/new.txt`, patch: expect.stringMatching(/^\+new$/m) },
    ]);
    expect(callOf(/^Edit a.txt$/).diffs).toEqual([
      { path: `${project}/a.txt`, patch: expect.stringContaining("-b\n+B") },
    ]);
    const ofSubagents = whole.items.flatMap(({ items = [] }) => items.map(({ text, summary }) => text ?? summary));
    expect(ofSubagents).toEqual(driver === pi ? [] : expect.arrayContaining(["Bash: echo nine", "There are nine."]));

    // At first, Copilot's and Grok's title is the prompt. Gemini CLI and Pi make none.
    const title = [claude, codex, opencode].includes(driver) ? "Scripted session" : "Move the cart";
    await expect
      .poll(session)
      .toMatchObject({ title, question: CLOSING_QUESTION, changes: { files: 2, added: 2, removed: 1 } });
    const { id } = await session();
    expect(await observer.call("changes", { session: id })).toMatchObject({
      notes: [],
      files: [
        { path: "a.txt", touched: true },
        { path: "new.txt", touched: true },
      ],
    });
    expect(filesHolding(scratch.fleetHome, "Step 100 checks")).toEqual([]);

    await agent.quit();
    await stopObserver(observer.paths);
    expect(await log(id)).toEqual(whole);
  }, 180_000);
});

test("Claude Code: a paste, a rewind, a compaction and /clear read as its own screen does", async () => {
  const { scratch, model, agent, session, log, turn, said } = await talkingTo(claude);
  const pasted = Array.from({ length: 30 }, (_, line) => `Pasted line ${line}`).join("\n");
  model.script("Pasted line", [say("First answer.")]);
  agent.pane.paste(pasted);
  await agent.pane.waitFor("Pasted text");
  await agent.pane.pressUntil("Enter", "the answer", () => agent.pane.shows("First answer."));
  await expect.poll(session).toMatchObject({ reason: "done", prompt: pasted });
  await turn("Second task", "Second answer.");

  await agent.submit("/rewind");
  await agent.pane.waitFor("(current)");
  await agent.pane.pressUntil("Up", "the second prompt to be chosen", () =>
    agent.pane.shows(/❯ Second task[^❯]*\(current\)/),
  );
  await agent.pane.pressUntil("Enter", "the choice of what to restore", () => agent.pane.shows("Restore conversation"));
  await agent.pane.pressUntil("Enter", "the prompt to be back", () => agent.pane.shows(/─\n❯.Second task/));
  agent.pane.press("C-u");
  await turn("Third task", "Third answer.");
  expect(agent.pane.text()).not.toContain("Second answer.");
  expect(await said()).toEqual([pasted, "First answer.", "Third task", "Third answer."]);

  await agent.submit("/compact");
  await agent.pane.waitFor("Compacted");
  await turn("Fourth task", "Fourth answer.");
  expect((await said()).slice(2)).toEqual([
    "Third task",
    "Third answer.",
    "compaction",
    "Fourth task",
    "Fourth answer.",
  ]);

  const [counted, served] = await countedAndServed({ scratch, model });
  expect(counted).toEqual(served);

  const { id, sessionId } = await session();
  await agent.clear();
  await expect.poll(async () => (await session())?.id).not.toBe(id);
  await turn("Fifth task", "Fifth answer.");
  expect(await said()).toEqual(["Fifth task", "Fifth answer."]);
  expect(await fleetOk(scratch, ["last", sessionId.slice(0, 8)])).toBe("Fourth answer.\n");
  expect((await log(id)).items).toHaveLength(7);
}, 180_000);

test("Codex: a rewind and a compaction read as its own screen does, and so does a script's command", async () => {
  const { agent, turn, said, ...stage } = await talkingTo(codex);
  await turn("First task", "First answer.", [call("exec", 'await tools.exec_command({ cmd: "echo inner" })')]);
  const first = ["First task", expect.stringMatching(/^exec: await/), "Bash: echo inner", "First answer."];
  await turn("Second task", "Second answer.");

  await agent.pane.pressUntil("Escape", "the offer to go back", () => agent.pane.shows(/esc again/i));
  await agent.pane.pressUntil("Escape", "the second prompt to be chosen", () => !agent.pane.shows(/esc again/i));
  await agent.pane.pressUntil(
    "Enter",
    "the answer to go",
    () => !agent.pane.shows("Second answer.") && agent.pane.shows(/─\n› Second task/),
  );
  await expect.poll(said).toEqual(first);
  agent.pane.press("C-u");
  await turn("Third task", "Third answer.");

  await agent.submit("/compact");
  await agent.pane.waitFor(/compacted/i);
  await turn("Fourth task", "Fourth answer.");
  expect(await said()).toEqual([
    ...first,
    "Third task",
    "Third answer.",
    "compaction",
    "Fourth task",
    "Fourth answer.",
  ]);
  const [counted, served] = await countedAndServed(stage);
  expect(counted).toEqual(served);
}, 180_000);
