import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { channelStage } from "./support/channels.js";
import { claude } from "./support/drivers/index.js";
import { say, shellWithApproval } from "./support/model/steps.js";
import { openPhone } from "./support/phone.js";

test("the page queues, removes, interrupts, resumes and saves a rule, with no tmux", async () => {
  const stage = await channelStage();
  const { model, scratch } = stage;
  const [{ agent, send }, { page, tap, open, sees, faults, picture }] = await Promise.all([
    stage.open(claude),
    openPhone(scratch),
  ]);
  const job = stage.gate();
  await send("Run the job", [job.step]);
  await job.started();
  await open("project");
  for (const text of ["First in line", "Second in line"]) {
    model.script(text, [shellWithApproval("./long-job"), say(`${text} is done.`)]);
    await page.getByLabel("Reply").fill(text);
    await sees("It waits until the turn is over");
    await tap("Queue");
    await page.locator(".queued", { hasText: text }).waitFor();
  }
  await picture("queue");
  await page.getByRole("button", { name: "Remove" }).first().tap();
  await expect.poll(stage.queued).toMatchObject([{ text: "Second in line" }]);
  await tap("Interrupt");
  await sees("The turn was interrupted. The queue waits for your word.");
  await expect.poll(job.isRunning).toBe(false);
  job.open();
  await tap("Send the queue");

  await tap("Always…");
  await sees("saved in the project's .claude/settings.local.json");
  await picture("always");
  expect(existsSync(scratch.path("project/.claude/settings.local.json"))).toBe(false);
  await tap("Allow and save");
  await agent.pane.waitFor("Second in line is done.");
  expect(scratch.read("project/.claude/settings.local.json")).toContain("./long-job");
  expect(stage.asked()).not.toContain("First in line");
  const origins = ["Queue", "InterruptSent", "Answer"].flatMap(stage.journalled).map(({ from }) => from);
  expect(new Set(origins)).toEqual(new Set(["web"]));
  expect(faults).toEqual([]);
}, 240_000);
