import { systemProcesses } from "@fleet/system";
import { expect, test } from "vitest";
import { fleetOk, listed, shown, startObserver } from "../support/observer.js";
import { testHome } from "../support/test-home.js";
import { claude, codex, codexDaemon, copilot } from "./support/drivers/index.js";
import { hold, say, shell, shellWithApproval, subagent } from "./support/model/steps.js";
import { GUARDED_COMMAND, LAST_MESSAGE, MOMENTS, PROMPT } from "./support/moments.js";
import { createStage } from "./support/stage.js";
import { cellOf, observedStage, PROMISED } from "./support/state-table.js";

const rows = async ({ observer }) =>
  (await observer.list()).map((session) => `${session.pid} ${session.terminal?.id} ${cellOf(session)}`).sort();
const row = (agent, cell) => `${agent.pid} ${agent.pane.id} ${cell}`;

async function answer(agent, prompt) {
  await agent.prompt(prompt, [say(`Answer to ${prompt}.`)]);
  await agent.pane.waitFor(`Answer to ${prompt}.`);
  await agent.waitUntilIdle();
}

test("agents that ran before fleet are found, and Claude with its real state", async () => {
  const stage = await createStage(testHome());
  const [first, second, third] = [await stage.start(claude), await stage.start(codex), await stage.start(copilot)];
  await MOMENTS["permission-prompt"](first);
  const expected = [
    { pid: first.pid, state: "waiting", reason: "permission", prompt: PROMPT, activity: `Bash: ${GUARDED_COMMAND}` },
    ...[third, second].map(({ pid, pane, driver }) => ({
      pid,
      tool: driver.tool,
      reason: "found",
      cwd: stage.project,
      terminal: { id: pane.id },
    })),
  ];
  await expect.poll(() => listed(stage.scratch)).toMatchObject(expected);
  await startObserver(stage.scratch);
  expect(await listed(stage.scratch)).toMatchObject(expected);
});

test("two sessions of Codex's daemon each get their own terminal and liveness", async () => {
  const stage = await observedStage();
  const first = await stage.start(codexDaemon);
  const second = await stage.start(codexDaemon, { cwd: stage.scratch.path("other") });
  await answer(second, "two");
  await answer(first, "one");
  await expect.poll(() => rows(stage), PROMISED).toEqual([row(first, "idle/done"), row(second, "idle/done")].sort());

  // The daemon is the first one's child, and lives on without it.
  await first.kill();
  await expect
    .poll(() => rows(stage), PROMISED)
    .toEqual([row(first, "offline/exited"), row(second, "idle/done")].sort());
  await MOMENTS["permission-prompt"](second);
  await expect.poll(() => rows(stage), PROMISED).toContain(row(second, "waiting/permission"));
});

test("a session of Codex's daemon gets no terminal where two could be its own", async () => {
  const stage = await observedStage();
  const [first, second] = [await stage.start(codexDaemon), await stage.start(codexDaemon)];
  // A session that is made just after a terminal has started is taken for that terminal's.
  const { startedAt } = systemProcesses.read(second.pid);
  await expect.poll(() => Date.now() - startedAt).toBeGreaterThan(5500);
  await second.submit("/new");
  await answer(second, "two");
  const unmatched = "null undefined idle/done";
  await expect.poll(() => rows(stage)).toEqual([row(first, "idle/found"), row(second, "idle/found"), unmatched].sort());

  await second.kill();
  await expect
    .poll(() => rows(stage), PROMISED)
    .toEqual([row(first, "idle/found"), row(second, "offline/exited"), unmatched].sort());
});

test("the pane shows that a plan's dialog was dismissed", async () => {
  const stage = await observedStage();
  const agent = await stage.start(codex);
  await MOMENTS.plan(agent);
  const waiting = async () => (await stage.observer.list()).find(({ reason }) => reason === "plan");
  // Only a dialog that fleet has seen can be seen to close, and its first look may be a second away.
  await expect.poll(async () => Date.now() - ((await waiting())?.since ?? Date.now())).toBeGreaterThan(1500);
  await agent.pane.pressUntil("Escape", "the dialog to close", () => !agent.pane.shows(codex.screen.plan));
  await expect.poll(stage.cells, PROMISED).toEqual(["idle/done"]);
  expect(await fleetOk(stage.scratch, ["show", agent.pane.id])).toMatch(
    /idle \(done\) +RequestResolved from its tmux pane/,
  );
});

test("a turn after one that Copilot rewound is not taken for interrupted", async () => {
  const stage = await observedStage();
  const agent = await stage.start(copilot);
  await MOMENTS["esc-while-thinking"](agent);
  await expect.poll(stage.cells, PROMISED).toEqual(["idle/interrupted"]);
  stage.model.script(PROMPT, [shell("echo again"), say(LAST_MESSAGE)]);
  await agent.pane.pressUntil("Enter", "the answer", () => agent.pane.shows(LAST_MESSAGE));
  await expect.poll(stage.cells, PROMISED).toEqual(["idle/done"]);
  const { turns } = await shown(stage.scratch, "project");
  expect(turns.map(({ outcome }) => outcome)).toEqual(["interrupted", "done"]);
});

test("an agent that Claude starts in its pane has a row of its own", async () => {
  const stage = await observedStage();
  const outer = await stage.start(claude, { env: stage.prepare(codex) });
  const inner = hold();
  stage.model.script("Inner job", [inner, say("Inner done.")]);
  stage.scratch.write("project/nest", `${codex.headless("'Inner job'").join(" ")} </dev/null\n`);
  await outer.prompt(PROMPT, [shell("sh nest"), say(LAST_MESSAGE)]);
  const cells = async () => (await stage.observer.list()).map((session) => `${session.tool} ${cellOf(session)}`).sort();
  await expect.poll(cells, { timeout: 45_000 }).toEqual(["claude active", "codex thinking"]);
  inner.release();
  await expect.poll(cells).toEqual(["claude idle/done", "codex offline/exited"]);
});

test("Claude waits while its background subagent asks, and is done only at the real end", async () => {
  const stage = await observedStage();
  const agent = await stage.start(claude);
  const updates = await stage.observer.subscribe();
  const helper = subagent("Make the file", [shellWithApproval(GUARDED_COMMAND), say("Made.")]);
  await agent.prompt(PROMPT, [helper, say("A helper is on it."), say(LAST_MESSAGE)]);
  await agent.pane.waitFor(/Do you want to proceed\?/);
  await expect.poll(stage.cells, PROMISED).toEqual(["waiting/permission"]);
  await agent.approve();
  await expect.poll(() => stage.observer.list()).toMatchObject([{ reason: "done", lastMessage: LAST_MESSAGE }]);
  const whenDone = updates
    .filter((update) => update.session?.reason === "done")
    .map((update) => update.session.lastMessage);
  expect(new Set(whenDone)).toEqual(new Set([LAST_MESSAGE]));
});

test("Claude's compaction is no turn, and a resumed session keeps its row", async () => {
  const stage = await observedStage();
  const agent = await stage.start(claude);
  // The scripted model finds a prompt anywhere in the text, and Claude's own reminders hold words such as "one".
  await answer(agent, "Before compaction");
  await agent.submit("/compact");
  await agent.pane.waitFor(/Compacted/);
  await expect.poll(stage.cells, PROMISED).toEqual(["idle/done"]);
  await agent.kill();

  const resumed = await stage.start(claude, { args: ["--continue"] });
  await answer(resumed, "After resuming");
  await expect.poll(() => rows(stage), PROMISED).toEqual([row(resumed, "idle/done")]);
  expect((await shown(stage.scratch, "project")).turns.map(({ prompt }) => prompt)).toEqual([
    "Before compaction",
    "After resuming",
  ]);
});
