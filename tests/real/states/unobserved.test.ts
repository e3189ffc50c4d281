import { expect, test } from "vitest";
import { listed } from "../../support/observer.js";
import { alertingStage } from "../support/alerting-stage.js";
import { unlessBrief } from "../support/brief.js";
import { claude, codexDaemon, copilot } from "../support/drivers/index.js";
import { fail, hold, say } from "../support/model/steps.js";
import { approving, blockingFirstStop } from "../support/own-hooks.js";

test.each([codexDaemon, ...unlessBrief(copilot)])(
  "with no observer, an error of $name alerts, and so does the next turn",
  async (driver) => {
    const stage = await alertingStage();
    const agent = await stage.start(driver);
    await agent.prompt("Tidy up", [fail(429)]);
    await expect.poll(stage.alerts).toEqual(["rate_limit"]);
    await agent.waitUntilIdle();
    await agent.prompt("Try again", [say("Tidy.")]);
    await expect.poll(stage.alerts).toEqual(["rate_limit", "done"]);
  },
);

test("with no observer, a blocked stop alerts once, at the real end", async () => {
  const stage = await alertingStage(blockingFirstStop("claude"));
  const agent = await stage.start(claude);
  const second = hold();
  await agent.prompt("Tidy up", [say("First part."), second, say("Second part.")]);
  await expect.poll(() => second.state).toBe("holding");
  expect(await listed(stage.scratch)).toMatchObject([{ state: "thinking" }]);
  expect(stage.alerts()).toEqual([]);
  second.release();
  await expect.poll(stage.alerts).toEqual(["done"]);
  expect(stage.scratch.read("alerts")).toContain("Second part.");
});

test("with its mod kept out, fleet's hook doesn't hold up a hook that approves", async () => {
  const stage = await alertingStage(approving("claude"));
  stage.scratch.write(".claude/skills/fleet-mod/hooks/register.js", "export function register() {}");
  const agent = await stage.start(claude);
  const job = stage.gate();
  job.open();
  await agent.prompt("Run it", [job.stepWithApproval, say("Ran.")]);
  await expect.poll(stage.alerts).toEqual(["done"]);
});
