import { expect, test } from "vitest";
import { fleet } from "../support/cli.js";
import { fleetOk, startObserver } from "../support/observer.js";
import { testHome } from "../support/test-home.js";
import { unlessBrief } from "./support/brief.js";
import { claude } from "./support/drivers/claude.js";
import { codex } from "./support/drivers/codex.js";
import { copilot } from "./support/drivers/copilot.js";
import type { Driver } from "./support/drivers/driver.js";
import { startModel } from "./support/model/server.js";
import { fail, type Step, say, shell } from "./support/model/steps.js";
import { createStage } from "./support/stage.js";

const PROMPT = "Tidy the shop";
const ANSWER = "Finished on the second.";

/** Two members, each with a key and a model server of its own. The first plays `steps`. */
async function poolFor(driver: Driver, steps: Step[]) {
  const scratch = testHome();
  const stage = await createStage(scratch);
  const servers = { first: stage.model, second: await startModel() };
  scratch.defer(servers.second.close);
  servers.first.script(PROMPT, steps);
  servers.second.script(PROMPT, [say(ANSWER)]);
  const models = Object.entries(servers).map(([name, { url }]) => ({
    name,
    tool: driver.tool,
    model: "mock-model",
    apiKey: `dummy-${name}`,
    apiBaseUrl: driver === claude ? url : `${url}/v1`,
  }));
  const pools = [{ name: "team", models: Object.keys(servers) }];
  scratch.write(".config/claude-code-fleet/models.json", JSON.stringify({ models, pools }));
  const env = stage.prepare(driver);
  await fleetOk(scratch, ["hooks", "install", "--yes", "--tools", driver.tool]);
  const run = (args = driver.headless(PROMPT).slice(1), input?: string) =>
    fleet(scratch, ["lb", "team", "--cwd", stage.project, "--", ...args], { env, input });
  return { scratch, run, ...servers };
}

test("Claude Code gets 429 from the first member, and finishes its piped prompt on the second", async () => {
  const { run, first, second } = await poolFor(claude, [fail(429)]);
  const { code, stdout, stderr } = await run(["-p"], PROMPT);
  expect(stderr).toMatch(/"first" hit a rate limit.*Trying "second"/s);
  expect({ code, stdout }).toEqual({ code: 0, stdout: `${ANSWER}\n` });
  const keys = [first, second].map(({ requests }) => requests.find(({ prompt }) => prompt).headers.authorization);
  expect(keys).toEqual(["Bearer dummy-first", "Bearer dummy-second"]);
});

test.each([claude, ...unlessBrief(codex, copilot)])("$name is not retried once a tool has run", async (driver) => {
  const { scratch, run, second } = await poolFor(driver, [shell("echo once"), fail(429)]);
  await startObserver(scratch);
  const { code, stderr } = await run();
  expect(stderr).toMatch(/"first" hit a rate limit.*a tool had already started/s);
  expect(code).toBe(1);
  expect(second.requests).toEqual([]);
});

// No output counts a 400 as an endpoint's failure, so only the transcript can have told of it.
test.each([codex, ...unlessBrief(copilot)])(
  "$name fails over on an error that only its transcript has",
  async (driver) => {
    const { run } = await poolFor(driver, [fail(400)]);
    const { code, stdout, stderr } = await run();
    expect(stderr).toMatch(/"first" got an error from its endpoint.*Trying "second"/s);
    expect(stdout).toContain(ANSWER);
    expect(code).toBe(0);
  },
);
