import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { fleet } from "../support/cli.js";
import { journal } from "../support/hooks.js";
import { fleetOk, listed } from "../support/observer.js";
import { openRequests, writeConfig } from "../support/requests.js";
import { testHome } from "../support/test-home.js";
import { until } from "../support/until.js";
import { IS_BRIEF, unlessBrief } from "./support/brief.js";
import { opencode, pi } from "./support/drivers/index.js";
import { startModel } from "./support/model/server.js";
import { say, shell, shellWithApproval, subagent } from "./support/model/steps.js";
import { hookProcesses } from "./support/processes.js";
import { createStage } from "./support/stage.js";
import { observedStage, PROMISED } from "./support/state-table.js";

describe.each([pi, ...unlessBrief(opencode)])("$name", (driver) => {
  test("a profile's run uses only its key and model and is reported to its end; without fleet's folder nothing shows", async () => {
    const scratch = testHome({ homeName: "Zoë's $home" });
    const stage = await createStage(scratch);
    const model = await startModel();
    scratch.defer(model.close);
    const profile = {
      name: "work",
      tool: driver.tool,
      model: "work-model",
      apiKey: "work-key",
      apiBaseUrl: `${model.url}/v1`,
    };
    scratch.write(".config/claude-code-fleet/models.json", JSON.stringify({ models: [profile] }));
    await fleetOk(scratch, ["hooks", "install", "--yes", "--tools", driver.tool]);
    model.script("Count", [shell("echo sum-$((40 + 2))"), say("Counted.")]);
    const args = ["run", "work", "--cwd", stage.project, "--", driver === pi ? "-p" : "run", "Count"];
    const env = { ...stage.prepare(driver), OPENAI_API_KEY: "own-key" };
    expect(await fleet(scratch, args, { env })).toMatchObject({ code: 0, stdout: expect.stringContaining("Counted.") });

    const calls = model.requests.map((seen) => `${seen.model} ${seen.headers.authorization}`);
    expect([new Set(calls), stage.model.requests]).toEqual([new Set(["work-model Bearer work-key"]), []]);
    const row = {
      tool: driver.tool,
      state: "idle",
      ended: true,
      profile: "work",
      prompt: "Count",
      lastMessage: "Counted.",
    };
    await expect.poll(() => listed(scratch, "--all")).toMatchObject([row]);
    const outline = () =>
      journal(scratch)
        .map(({ event }) => event)
        .join(" ");
    await expect.poll(outline).toContain("UserPromptSubmit PreToolUse PostToolUse Stop");
    expect(JSON.stringify(model.requests)).toContain("sum-42");
    expect(JSON.stringify(journal(scratch))).not.toContain("sum-42");

    await expect.poll(() => hookProcesses(scratch)).toEqual([]);
    rmSync(scratch.fleetHome, { recursive: true });
    const alone = await stage.headless(driver, "Again", [shell("echo hello"), say("Alone.")]);
    expect(alone).toMatchObject({ code: 0, stdout: "Alone.\n", stderr: expect.not.stringMatching(/error|hooks/i) });
    expect(existsSync(scratch.fleetHome)).toBe(false);
  });
});

test.skipIf(IS_BRIEF)(
  "OpenCode: allow, deny, the terminal first, a subagent, and a kill while a request is held",
  async () => {
    const stage = await observedStage();
    const { scratch, observer, cells } = stage;
    writeConfig(scratch, { control: { enabled: true } });
    const agent = await stage.start(opencode);
    const touching = (name: string) => [shellWithApproval(`touch ${name}`), say(`Finished with ${name}.`)];
    const holders = () => hookProcesses(scratch).filter(({ argv }) => argv.includes("permission.asked"));
    async function held() {
      await agent.waitForDialog("permission");
      const request = await until("a held request", async () =>
        (await openRequests(observer)).find(({ by }) => by === "hook"),
      );
      expect(holders()).not.toEqual([]);
      return request.id;
    }
    async function settles(cell: string) {
      await expect.poll(cells).toEqual([cell]);
      await expect.poll(holders).toEqual([]);
      await agent.waitUntilIdle();
    }

    await agent.prompt("First", touching("allowed"));
    await fleetOk(scratch, ["allow", await held()]);
    await settles("idle/done");

    // That it asks about `touch` again shows that the approval was for once.
    await agent.prompt("Second", touching("denied"));
    await fleetOk(scratch, ["deny", await held()]);
    await settles("idle/interrupted");

    const gate = stage.gate();
    await agent.prompt("Third", [gate.stepWithApproval, ...touching("refused")]);
    const late = await held();
    await agent.approve();
    await gate.started();
    await expect.poll(cells, PROMISED).toEqual(["active"]);
    expect((await fleet(scratch, ["deny", late])).code).toBe(3);
    await expect.poll(holders).toEqual([]);
    gate.open();
    const refused = await held();
    await agent.deny();
    await settles("idle/interrupted");
    expect((await fleet(scratch, ["allow", refused])).code).toBe(3);

    await agent.prompt("Fourth", [subagent("Make the file", touching("by-helper")), say("The helper is done.")]);
    await fleetOk(scratch, ["allow", await held()]);
    await settles("idle/done");

    await agent.prompt("Fifth", touching("never"));
    await held();
    await agent.kill();
    await expect.poll(() => hookProcesses(scratch)).toEqual([]);
    const made = ["allowed", "denied", "refused", "by-helper", "never"].filter((name) =>
      existsSync(join(stage.project, name)),
    );
    expect(made).toEqual(["allowed", "by-helper"]);
  },
);
