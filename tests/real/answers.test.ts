import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { fleet } from "../support/cli.js";
import { fleetOk, startObserver } from "../support/observer.js";
import { openRequests, writeConfig } from "../support/requests.js";
import { openTerminal } from "../support/terminal.js";
import { until } from "../support/until.js";
import { claude, codex } from "./support/drivers/index.js";
import { plan, say, shellWithApproval, subagent } from "./support/model/steps.js";
import { LAST_MESSAGE, MOMENTS, PLAN, PROMPT, QUESTION } from "./support/moments.js";
import { hookProcesses } from "./support/processes.js";
import { observedStage, PROMISED } from "./support/state-table.js";

async function answering(driver, away?: { hold: string }) {
  const stage = await observedStage();
  writeConfig(stage.scratch, { control: { enabled: true }, away });
  if (away) await fleetOk(stage.scratch, ["away", "on"]);
  const agent = await stage.start(driver);
  return {
    ...stage,
    agent,
    run: (...args: string[]) => fleetOk(stage.scratch, args),
    made: (name: string) => existsSync(join(stage.project, name)),
    /** Every text that the model has been sent. */
    heard: () => JSON.stringify(stage.model.requests),
    held: () =>
      until(
        "a held request",
        async () => (await openRequests(stage.observer)).find(({ by }) => by === "hook" || by === "away"),
        45_000,
      ),
    noHookLeft: () => expect.poll(() => hookProcesses(stage.scratch)).toEqual([]),
  };
}

const touching = (name: string) => [shellWithApproval(`touch ${name}`), say(`Finished with ${name}.`)];

describe.each([
  { name: "claude", driver: claude, away: undefined },
  { name: "codex, away", driver: codex, away: { hold: "5m" } },
])("$name", ({ driver, away }) => {
  test("allow makes the file, and deny doesn't", async () => {
    const { agent, run, held, made, heard, cells, noHookLeft } = await answering(driver, away);
    await agent.prompt("First", touching("denied"));
    await run("deny", (await held()).id, "-m", "Leave that file alone");
    await agent.pane.waitFor("Finished with denied.");
    await expect.poll(cells).toEqual(["idle/done"]);
    await agent.prompt("Second", touching("allowed"));
    await run("allow", (await held()).id);
    await agent.pane.waitFor("Finished with allowed.");
    expect([made("denied"), made("allowed")]).toEqual([false, true]);
    expect(heard()).toContain("Leave that file alone");
    await noHookLeft();
  });

  test("of two clients that answer at once, one wins and the agent does what that one said", async () => {
    const { scratch, agent, held, made, noHookLeft } = await answering(driver, away);
    await agent.prompt(PROMPT, touching("raced"));
    const { id } = await held();
    const [allow, deny] = await Promise.all(["allow", "deny"].map((verb) => fleet(scratch, [verb, id])));
    await agent.pane.waitFor("Finished with raced.");
    expect([allow.code, deny.code].sort()).toEqual([0, 3]);
    expect(made("raced")).toBe(allow.code === 0);
    await noHookLeft();
  });

  test("with the observer killed while it holds, the agent's own prompt decides", async () => {
    const { scratch, observer, agent, held, made, noHookLeft } = await answering(driver, away);
    await agent.prompt(PROMPT, touching("orphaned"));
    await held();
    expect(hookProcesses(scratch)).not.toEqual([]);
    await observer.kill();
    if (away) await noHookLeft();
    await agent.waitForDialog("permission");
    expect(made("orphaned")).toBe(false);
    await agent.approve();
    await agent.pane.waitFor("Finished with orphaned.");
    expect(made("orphaned")).toBe(true);
    await noHookLeft();
  });
});

test("Claude: a request from before the observer, and across its restart, is answered in fleet", async () => {
  const { scratch, observer, agent, run, made, noHookLeft } = await answering(claude);
  await observer.kill();
  await agent.prompt(PROMPT, touching("outlived"));
  await agent.waitForDialog("permission");
  const attachedTo = (next) =>
    until("the hook to attach", async () => (await openRequests(next)).find(({ by }) => by === "hook"));
  const { id } = await attachedTo(await startObserver(scratch));
  await run("observer", "stop");
  await attachedTo(await startObserver(scratch));
  await run("allow", id);
  await agent.pane.waitFor("Finished with outlived.");
  expect(made("outlived")).toBe(true);
  await noHookLeft();
});

test("Claude: the terminal answers first, and a late denial is refused while the command runs on", async () => {
  const stage = await answering(claude);
  const gate = stage.gate();
  await stage.agent.prompt(PROMPT, [gate.stepWithApproval, say(LAST_MESSAGE)]);
  const { id } = await stage.held();
  await stage.agent.approve();
  await gate.started();
  expect((await fleet(stage.scratch, ["deny", id])).code).toBe(3);
  await stage.noHookLeft();
  expect(await stage.cells()).toEqual(["active"]);
  gate.open();
  await stage.agent.pane.waitFor(LAST_MESSAGE);

  await stage.agent.prompt("Again", touching("refused"));
  await stage.held();
  await stage.agent.deny();
  await stage.noHookLeft();
  expect(stage.made("refused")).toBe(false);
});

test("Claude: an allowed long command is active at once, and no hook outlives a killed agent", async () => {
  const stage = await answering(claude);
  const gate = stage.gate();
  await stage.agent.prompt(PROMPT, [gate.stepWithApproval, ...touching("never")]);
  await stage.run("allow", (await stage.held()).id);
  await gate.started();
  await expect.poll(stage.cells, PROMISED).toEqual(["active"]);
  gate.open();
  await stage.held();
  await stage.agent.kill();
  await stage.noHookLeft();
  expect(stage.made("never")).toBe(false);
});

test("Claude: a question is answered, and a plan sent back and then approved", async () => {
  const { agent, run, held, heard, cells, noHookLeft } = await answering(claude);
  await MOMENTS.question(agent);
  await run("answer", (await held()).id, "A shade of teal");
  await expect.poll(cells).toEqual(["idle/done"]);
  expect(heard()).toContain(QUESTION);
  expect(heard()).toContain("A shade of teal");

  await agent.enterPlanMode();
  await agent.prompt("Plan it", [plan(PLAN), plan(`${PLAN} With tests.`), say("Starting.")]);
  await run("deny", (await held()).id, "-m", "Add tests to it");
  await agent.pane.waitFor("With tests.");
  await run("allow", (await held()).id);
  await agent.pane.waitFor("Starting.");
  expect(heard()).toContain("Add tests to it");
  expect(heard()).toMatch(/approved/i);
  await noHookLeft();
});

test("Claude: a subagent's request is held in away mode", async () => {
  const { agent, run, held, made, noHookLeft } = await answering(claude, { hold: "5m" });
  await agent.prompt(PROMPT, [
    subagent("Make the file", touching("by-helper")),
    say("A helper is on it."),
    say(LAST_MESSAGE),
  ]);
  const { id, by } = await held();
  await run("allow", id);
  await agent.pane.waitFor(LAST_MESSAGE);
  expect([by, made("by-helper")]).toEqual(["away", true]);
  await noHookLeft();
});

test("Codex: a hold that times out, or that a jump ends, gives the prompt back and allows nothing", async () => {
  const { scratch, agent, held, made, cells, noHookLeft } = await answering(codex, { hold: "3s" });
  await agent.prompt("First", touching("timed-out"));
  await held();
  await agent.waitForDialog("permission");
  await noHookLeft();
  expect([await cells(), made("timed-out")]).toEqual([["waiting/permission"], false]);
  await agent.deny();
  await agent.waitUntilIdle();

  writeConfig(scratch, { away: { hold: "1h" } });
  await agent.prompt("Second", touching("visited"));
  const { session } = await held();
  await openTerminal(scratch, ["jump", session], { columns: 120, rows: 40 });
  await agent.waitForDialog("permission");
  await noHookLeft();
  expect(made("visited")).toBe(false);
});

test.each([claude, codex])("$name: a headless run is not held, even in away mode", async (driver) => {
  const stage = await observedStage();
  await fleetOk(stage.scratch, ["away", "on"]);
  const { stdout } = await stage.headless(driver, PROMPT, touching("unattended"));
  expect(stdout).toContain("Finished with unattended.");
  expect(existsSync(join(stage.project, "unattended"))).toBe(false);
});
