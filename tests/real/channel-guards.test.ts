import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { fleetOk } from "../support/observer.js";
import { until } from "../support/until.js";
import { IS_BRIEF, unlessBrief } from "./support/brief.js";
import { channelStage, PATIENT } from "./support/channels.js";
import { claude, codexDaemon, copilot, opencode, pi } from "./support/drivers/index.js";
import { fail, hold, say, shell, shellWithApproval } from "./support/model/steps.js";
import { refusedFor } from "./support/typing.js";

test("Claude Code: its Esc guard and its mode stand, and a command needs a confirmation and holds the queue", async () => {
  const stage = await channelStage();
  const { agent, id, send, becomes } = await stage.open(claude);

  await agent.prompt("Think", [hold()]);
  await agent.interrupt();
  await becomes("idle/interrupted");
  expect(await send("After Esc", [])).toMatchObject(refusedFor(/You pressed Esc.*Go to its terminal/s));
  expect(stage.asked()).not.toContain("After Esc");
  agent.pane.press("C-u");
  await agent.prompt("Typed again", [say("Back.")]);
  await becomes("idle/done");

  await agent.enterPlanMode();
  expect(await send("In plan mode", [say("Planned.")], "--wait")).toMatchObject({ stdout: "Planned.\n" });
  expect(agent.pane.text()).toMatch(claude.screen.planMode);

  const thinking = hold();
  await send("Will fail", [thinking, fail(400)]);
  await send("After the failure", [say("In the new one.")], "--queue");
  await stage.fleet("interrupt", id);
  await becomes("idle/interrupted");
  expect(await send("!touch shell", [])).toMatchObject(refusedFor(/as a command/, 2));
  expect(await send("/clear", [])).toMatchObject(refusedFor(/--yes/, 2));
  expect(await send("/clear", [], "--yes")).toMatchObject({ code: 0 });
  await expect.poll(stage.queued, PATIENT).toMatchObject([{ held: "The conversation was cleared." }]);
  await stage.fleet("queue", "--resume");
  await agent.pane.waitFor("In the new one.");
  expect(stage.sentWith("After the failure")).not.toContain("Typed again");
});

test("Codex: a thread that its terminal has left gets no prompt", async () => {
  const stage = await channelStage();
  const { agent, send } = await stage.open(codexDaemon);
  await agent.submit("/new");
  await agent.prompt("In the new thread", [say("New.")]);
  await agent.pane.waitFor("New.");
  expect((await send("To the old thread", [])).code).not.toBe(0);
  expect(stage.asked()).not.toContain("To the old thread");

  const { id } = await until("the new session", async () =>
    (await stage.observer.list()).find(({ prompt, state }) => prompt === "In the new thread" && state === "idle"),
  );
  // Its user could have gone back to the old one with /resume, of which there would be no sign.
  expect(await stage.fleet("send", id, "To the new thread")).toMatchObject(refusedFor(/on no screen.*minute/s));
  await agent.quit();
  stage.model.script("After it quit", []);
  expect((await stage.fleet("send", id, "After it quit")).code).not.toBe(0);
  expect(stage.asked()).not.toContain("After it quit");
});

test.skipIf(IS_BRIEF)(
  "OpenCode: a session in Plan stays in Plan, and one that has left the screen gets no prompt",
  async () => {
    const stage = await channelStage();
    const { agent, send, becomes } = await stage.open(opencode);
    await agent.pane.pressUntil("Tab", "the plan agent", () => agent.pane.shows(/┃ +Plan/));
    stage.model.script("Make a plan", [say("Planned.")]);
    agent.pane.paste("Make a plan");
    await agent.pane.waitFor("Make a plan");
    agent.pane.press("Enter");
    await agent.pane.waitFor("Planned.");
    await becomes("idle/done");
    expect(await send("Go on", [say("Still planning.")], "--wait")).toMatchObject({ code: 0 });
    await agent.pane.waitFor(/Still planning\.[\s\S]*▣ +Plan/);

    await agent.pane.pressUntil("Tab", "the build agent", () => agent.pane.shows(opencode.screen.input));
    await agent.clear();
    await agent.pane.until("the home screen", () => !agent.pane.shows("Still planning."));
    expect((await send("Unseen", [])).code).not.toBe(0);
    expect(stage.asked()).not.toContain("Unseen");
  },
);

describe.each([claude, codexDaemon, ...unlessBrief(opencode, copilot)])("$name", (driver) => {
  test("an interrupt closes an open dialog without running its command, and a failure holds the queue", async () => {
    const stage = await channelStage();
    const { agent, id, send, becomes } = await stage.open(driver);
    await send("Ask me", [shellWithApproval("touch approved.txt")]);
    await agent.waitForDialog("permission");
    await becomes("waiting/permission");
    expect(await send("Yes", [], "--steer")).toMatchObject(refusedFor(/dialog is open/));
    expect(await stage.fleet("interrupt", id)).toMatchObject({ code: 0 });
    await becomes("idle/interrupted");
    await agent.pane.until("the dialog to close", () => !agent.pane.shows(driver.screen.permission));
    expect(existsSync(join(stage.project, "approved.txt"))).toBe(false);

    const job = stage.gate();
    expect(await send("Will fail", [job.step, fail(400)])).toMatchObject({ code: 0 });
    await job.started();
    await send("After the failure", [], "--queue");
    job.open();
    await becomes("failed/api");
    expect(await stage.queued()).toMatchObject([{ held: "The turn failed." }]);
    expect(stage.asked()).not.toContain("After the failure");
  });
});

describe.each([claude, pi, ...unlessBrief(opencode, copilot)])("$name's plugin", (driver) => {
  test("lets a headless run end, and is silent once fleet's folder has gone", async () => {
    const stage = await channelStage();
    const [headless, { agent }] = await Promise.all([
      stage.headless(driver, "No terminal", [shell("echo 1"), say("Ended.")]),
      stage.open(driver),
    ]);
    expect(headless).toMatchObject({ code: 0, stdout: expect.stringContaining("Ended.") });

    await fleetOk(stage.scratch, ["observer", "stop"]);
    const home = stage.scratch.path(".config/claude-code-fleet");
    rmSync(home, { recursive: true, maxRetries: 5 });
    await agent.prompt("Without fleet", [shell("echo 2"), say("Still here.")]);
    await agent.pane.waitFor("Still here.");
    await agent.waitUntilIdle();
    expect(agent.pane.text()).not.toMatch(/error|ENOENT|failed/i);
    await agent.quit();
    expect(existsSync(home)).toBe(false);
  });
});
