import { execFileSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { fleetOk, listed, startObserver } from "../support/observer.js";
import { testHome } from "../support/test-home.js";
import { unlessBrief } from "./support/brief.js";
import { AGENTS } from "./support/drivers/index.js";
import { say, shell } from "./support/model/steps.js";
import { GUARDED_COMMAND, MOMENTS } from "./support/moments.js";
import { createStage } from "./support/stage.js";

async function watchedStage() {
  const scratch = testHome({ homeName: "Zoë's $home" });
  const stage = await createStage(scratch);
  execFileSync("git", ["init", "-q", "-b", "trunk"], { cwd: stage.project, env: scratch.env });
  await fleetOk(scratch, ["hooks", "install", "--yes"]);
  return stage;
}

const turn = (stage, driver, word) =>
  stage.headless(driver, `Say ${word}`, [shell(`echo ${word}`), say(`Said ${word}.`)]);

async function turnsOf(observer) {
  const details = await Promise.all((await observer.list()).map(({ id }) => observer.call("show", { session: id })));
  return details
    .sort((a, b) => a.turnStartedAt - b.turnStartedAt)
    .map(({ tool, name, cwd, lastMessage, turns }) => ({
      tool,
      cwd,
      project: name.replace(/#.*/, ""),
      lastMessage,
      turns: turns.map(({ prompt, outcome, calls }) => [
        prompt,
        outcome,
        calls.map((call) => `${call.result} ${call.summary}`),
      ]),
    }));
}

describe.each([...AGENTS.slice(0, 1), ...unlessBrief(...AGENTS.slice(1))])("$name", (driver) => {
  const expected = (stage, word) => ({
    tool: driver.tool,
    cwd: stage.project,
    project: "project:trunk",
    lastMessage: `Said ${word}.`,
    turns: [[`Say ${word}`, "done", [`ok Bash: echo ${word}`]]],
  });

  test("turns are there whether an observer watched them, ran later or was killed", async () => {
    const stage = await watchedStage();
    await turn(stage, driver, "unwatched");
    expect(await listed(stage.scratch, "--all")).toMatchObject([{ lastMessage: "Said unwatched." }]);

    const first = await startObserver(stage.scratch);
    await turn(stage, driver, "watched");
    await expect.poll(() => turnsOf(first)).toEqual([expected(stage, "unwatched"), expected(stage, "watched")]);

    await first.kill();
    await turn(stage, driver, "orphaned");
    const second = await startObserver(stage.scratch);
    const all = ["unwatched", "watched", "orphaned"].map((word) => expected(stage, word));
    await expect.poll(() => turnsOf(second)).toEqual(all);
  });

  test("a permission prompt shows as waiting, with the command", async () => {
    const stage = await watchedStage();
    await startObserver(stage.scratch);
    const agent = await stage.start(driver);
    await MOMENTS["permission-prompt"](agent);
    const requests = [{ kind: "permission", summary: `Bash: ${GUARDED_COMMAND}` }];
    await expect
      .poll(() => listed(stage.scratch))
      .toMatchObject([{ name: "project:trunk", state: "waiting", reason: "permission", pid: agent.pid, requests }]);
  });
});
