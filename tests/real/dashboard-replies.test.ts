import { existsSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";
import { expect, test } from "vitest";
import { KEYS, openTerminal } from "../support/terminal.js";
import { channelStage } from "./support/channels.js";
import { claude, pi } from "./support/drivers/index.js";
import { hold, say, shellWithApproval } from "./support/model/steps.js";

async function openDashboard(scratch) {
  const terminal = await openTerminal(scratch, [], { columns: 80, rows: 24 });
  async function after(keys: string, wanted: Parameters<typeof terminal.waitFor>[0]) {
    terminal.press(keys);
    await terminal.waitFor(wanted);
  }
  return { ...terminal, after };
}

test("the dashboard queues, steers, interrupts, saves a rule, runs a command, and keeps a refused reply", async () => {
  const stage = await channelStage();
  const { model, scratch } = stage;
  const { agent, send, becomes } = await stage.open(claude);
  const { after, waitFor } = await openDashboard(scratch);
  const write = async (text: string, plan: string) => {
    await after("r", plan);
    await after(text, text);
  };

  const job = stage.gate();
  await send("Run the job", [job.step]);
  await job.started();
  await waitFor("x interrupt");
  for (const text of ["First in line", "Second in line"]) {
    model.script(text, [say(`${text} is done.`)]);
    await write(text, "It waits until the turn is over");
    await after(KEYS.enter, "Queued for project");
  }
  await waitFor("[2 queued]");
  await after("Q", /❯ queued.*\n +First in line[\s\S]*Second in line/);
  await after("d", /❯ queued.*\n +Second in line/);
  await after(KEYS.escape, "[1 queued]");

  await after("x", /was interrupted\. Its queue waits[\s\S]*It goes now, ahead of the queue/);
  const thinking = stage.gate("second-job");
  model.script("Do this instead", [thinking.step]);
  await after("Do this instead", "Do this instead");
  await after(KEYS.enter, "has started on it");
  await thinking.started();
  model.script("And mind the tests", [say("Minded.")]);
  await write("And mind the tests", "Ctrl-S steer");
  await after("\x13", /entered the turn|at its next step/);
  thinking.open();
  await agent.pane.waitFor("Minded.");
  await waitFor("[1 queued, held]");
  await after("Q", "The turn was interrupted. The queue waits for your word.");
  await after("s", "No prompt waits");
  await agent.pane.waitFor("Second in line is done.");
  expect(stage.asked()).not.toContain("First in line");
  await after(KEYS.escape, "r reply");

  await becomes("idle/done");
  await send("Ask me", [shellWithApproval("./long-job"), say("Ran.")]);
  job.open();
  await waitFor("y allow once");
  // The dashboard ignores Y for half a second after a request has changed.
  await pause(600);
  await after("Y", "allow and save");
  await waitFor(/Bash\(\.\/long-job.*\)[\s\S]*saved in the project's \.claude\/settings\.local\.json/);
  expect(existsSync(scratch.path("project/.claude/settings.local.json"))).toBe(false);
  await after("s", "Ran.");
  expect(scratch.read("project/.claude/settings.local.json")).toContain("./long-job");

  await agent.prompt("Think", [hold()]);
  await agent.interrupt();
  await becomes("idle/interrupted");
  await write("After Esc", "It goes now");
  await after(KEYS.enter, /You pressed Esc[\s\S]*Your text is kept[\s\S]*Enter\s+goes\s+to\s+the\s+terminal/);
  await after("r", /To project: After Esc/);
  await after("\x15", /To project:\n/);
  await after("/clear", "/clear");
  await after(KEYS.enter, "Run the command /clear in project?");
  await after("n", /To project: \/clear/);
  expect(stage.journalled("Reply").filter(({ reason }) => reason === "command")).toEqual([]);
  expect(stage.journalled("InterruptSent")).toMatchObject([{ from: "dashboard" }]);
});

test("after a reply the cursor moves to the next need, unless that is turned off, and a draft outlasts the dashboard", async () => {
  const stage = await channelStage();
  const { scratch, model } = stage;
  await stage.open(pi, { cwd: scratch.path("api") });
  await stage.open(pi, { cwd: scratch.path("web") });
  const first = await openDashboard(scratch);
  await first.waitFor("2 done");
  await first.after("\t", "Sorted by name");
  await first.after("1", /❯1 ✓ api/);
  await first.after("r", "It goes now");
  model.script("Go on", [hold()]);
  await first.after("Go on", "Go on");
  await first.after(KEYS.enter, /❯1 ✓ web[\s\S]*api has started on it/);
  await first.after("r", "To web");
  await first.after("Half a thought", "Half a thought");
  first.press(KEYS.ctrlC);
  await first.exited;

  await stage.fleet("config", "set", "dashboard.advance", "false");
  const second = await openDashboard(scratch);
  await second.waitFor(/❯1 ✓ web/);
  await second.after("r", "To web: Half a thought");
  await second.after(KEYS.up, "To web: Go on");
  await second.after(KEYS.escape, "r reply");
  await second.after("j", /❯2 . api/);
  await second.after("r", "It waits");
  await second.after("Later", "Later");
  await second.after(KEYS.enter, "Queued for api");
  expect(second.text()).toMatch(/❯2 . api/);
});
