import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { claude } from "./support/drivers/index.js";
import { say, shellWithApproval } from "./support/model/steps.js";
import { openPhone } from "./support/phone.js";
import { observedStage } from "./support/state-table.js";

const touching = (name: string) => [shellWithApproval(`touch ${name}`), say(`Finished with ${name}.`)];

test("a tap approves Claude's permission prompt, a reply starts a turn, and a denial stops its command", async () => {
  const stage = await observedStage();
  const made = (name: string) => existsSync(join(stage.project, name));
  const [agent, { page, tap, open, sees, faults, picture }] = await Promise.all([
    stage.start(claude),
    openPhone(stage.scratch),
  ]);

  await agent.prompt("First", touching("allowed"));
  await agent.waitForDialog("permission");
  await sees("touch allowed");
  expect(made("allowed")).toBe(false);
  await tap("Allow once");
  await agent.pane.waitFor("Finished with allowed.");
  expect(made("allowed")).toBe(true);

  await open("project");
  await agent.waitUntilIdle();
  stage.model.script("Second", touching("denied"));
  await page.getByLabel("Reply").fill("Second");
  await open("Sessions");
  await open("project");
  await page.reload();
  expect(await page.getByLabel("Reply").inputValue()).toBe("Second");
  await sees("Finished with allowed.");
  await picture("reply");
  await tap("Send");
  await tap("Deny");
  await agent.pane.waitFor("Finished with denied.");
  expect(made("denied")).toBe(false);
  expect(await page.getByLabel("Reply").inputValue()).toBe("");
  expect(faults).toEqual([]);
}, 240_000);
