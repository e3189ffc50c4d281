import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { fleetOk } from "../../support/observer.js";
import { claude, codex, codexDaemon, pi } from "../support/drivers/index.js";
import { say, shellWithApproval } from "../support/model/steps.js";
import { describeColumn, observedStage, PROMISED } from "../support/state-table.js";

const MAIN_MOMENTS = [
  "turn-finished",
  "permission-prompt",
  "approved-long-command",
  "esc-during-tool",
  "killed-mid-turn",
] as const;
for (const driver of [claude, codex])
  describeColumn(driver, "without /proc", { proc: false, pane: false, together: [[...MAIN_MOMENTS]], partly: true });

test.each([
  { driver: claude, prompt: "use mkdir -p for it" },
  { driver: codexDaemon, prompt: "debug the failing test" },
])(
  "$driver.name, started in café with the prompt $prompt, has one row that takes an answer and a reply",
  async ({ driver, prompt }) => {
    const stage = await observedStage({ proc: false });
    const { scratch, observer } = stage;
    await fleetOk(scratch, ["config", "set", "control.enabled", "true", "--yes"]);
    const cwd = scratch.path("café");
    // Codex holds a prompt back only until its hooks are trusted.
    if (driver.passStartup) await (await stage.start(driver, { cwd })).quit();
    stage.model.script(prompt, [shellWithApproval("touch made"), say("Made.")]);
    const pane = stage.tmux.openPane({ cwd, env: stage.prepare(driver, cwd) });
    pane.run([...driver.interactive, ...(driver === claude ? ["--"] : []), prompt]);
    await pane.waitFor(driver.screen.permission);
    const live = async () => (await observer.list()).filter(({ state }) => state !== "offline");
    const row = { name: "café", terminal: { id: pane.id }, requests: [{ answerable: true }] };
    await expect.poll(live, PROMISED).toMatchObject([row]);
    await fleetOk(scratch, ["allow", (await live())[0].requests[0].id]);
    await expect.poll(live).toMatchObject([{ reason: "done" }]);
    expect(existsSync(`${cwd}/made`)).toBe(true);
    stage.model.script("Thanks", [say("Welcome.")]);
    expect(await fleetOk(scratch, ["send", "café", "Thanks", "--wait"])).toBe("Welcome.\n");
  },
);

test("agents with no hooks are found whatever their prompt, also after they have set their title", async () => {
  const stage = await observedStage({ proc: false, hooks: false });
  stage.model.script("update the docs", [say("Updated.")]);
  const pane = stage.tmux.openPane({ cwd: stage.project, env: stage.prepare(codex) });
  pane.run(["codex", "update the docs", "--no-daemon"]);
  await Promise.all([pane.waitFor("Updated."), stage.start(pi)]);
  const found = async () => (await stage.observer.list()).map(({ tool, cwd }) => [tool, cwd]).sort();
  await expect.poll(found).toEqual([
    ["codex", stage.project],
    ["pi", stage.project],
  ]);
});
