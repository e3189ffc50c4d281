import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { shown } from "../support/observer.js";
import { unlessBrief } from "./support/brief.js";
import { type ChannelStage, channelStage } from "./support/channels.js";
import { claude, codexDaemon, opencode } from "./support/drivers/index.js";
import { ask, say, shellWithApproval } from "./support/model/steps.js";

const made = (stage: ChannelStage, name: string) => existsSync(join(stage.project, name));
const touching = (name: string) => [shellWithApproval(`touch ${name}`), say(`Finished with ${name}.`)];

test.each([
  { driver: claude, file: "project/.claude/settings.local.json" },
  { driver: codexDaemon, file: ".codex/rules/default.rules" },
])("$driver.name saves the very rule that --always has shown, and doesn't ask again", async ({ driver, file }) => {
  const stage = await channelStage();
  const { agent, id, send, request, becomes } = await stage.open(driver);
  const script = "./long-job";
  stage.gate().open();
  await send("Run it", [shellWithApproval(script), say("Ran.")]);
  await agent.waitForDialog("permission");
  await request("allow");
  const [{ id: requestId, always }] = (await shown(stage.scratch, id)).requests;
  const other = { session: id, request: requestId, answer: { type: "allow", always: "Bash(*)" }, from: "dashboard" };
  await expect(stage.observer.call("answer", other)).rejects.toThrow(/rule/);
  const allowed = await stage.fleet("allow", id, "--always");
  expect(allowed).toMatchObject({ code: 0, stderr: expect.stringContaining(`${always.rule}\nIt is saved in`) });
  await agent.pane.waitFor("Ran.");
  await becomes("idle/done");
  expect(stage.scratch.read(file)).toContain(always.rule);
  expect(await send("Run it again", [shellWithApproval(script), say("Ran again.")], "--wait")).toMatchObject({
    stdout: "Ran again.\n",
  });
});

test.each([codexDaemon, ...unlessBrief(opencode)])(
  "$name takes an approval, a note and an answer with its dialog open",
  async (driver) => {
    const stage = await channelStage();
    const { agent, id, send, request, becomes } = await stage.open(driver);
    await send("First", touching("allowed"));
    await agent.waitForDialog("permission");
    await request("allow");
    expect((await shown(stage.scratch, id)).requests).toMatchObject([{ detail: { command: "touch allowed" } }]);
    expect(await stage.fleet("allow", id)).toMatchObject({ code: 0 });
    await agent.pane.waitFor("Finished with allowed.");
    expect(made(stage, "allowed")).toBe(true);
    await becomes("idle/done");

    await send("Second", touching("denied"));
    await agent.waitForDialog("permission");
    await request("note");
    expect(await stage.fleet("deny", id, "-m", "Use another name")).toMatchObject({ code: 0 });
    await becomes("idle/done");
    expect(JSON.stringify(stage.model.requests.map(({ body }) => body))).toContain("Use another name");
    expect(made(stage, "denied")).toBe(false);
    expect(agent.pane.text()).not.toMatch(driver.screen.permission);

    if (driver.asksOnlyInPlanMode) await agent.enterPlanMode();
    await agent.prompt("Third", [ask("Which colour?", ["Red", "Blue"]), say("Chosen.")]);
    await agent.waitForDialog("question");
    await request("choose");
    expect(await stage.fleet("answer", id, "A darker green")).toMatchObject({ code: 0 });
    await agent.pane.waitFor("Chosen.");
    expect(stage.sentWith("Third")).toContain("A darker green");
    await becomes("idle/done");
  },
);
