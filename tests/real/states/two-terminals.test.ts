import { expect, test } from "vitest";
import { codexDaemon } from "../support/drivers/index.js";
import { say } from "../support/model/steps.js";
import { observedStage } from "../support/state-table.js";

test("two plain codex in one folder each get their own terminal", async () => {
  const stage = await observedStage();
  const agents = [await stage.start(codexDaemon), await stage.start(codexDaemon)];
  for (const [index, agent] of agents.entries()) {
    await agent.prompt(`Task ${index}`, [say(`Answer ${index}.`)]);
    await agent.pane.waitFor(`Answer ${index}.`);
  }
  await expect
    .poll(stage.observer.list)
    .toMatchObject(agents.map(({ pid, pane }, index) => ({ prompt: `Task ${index}`, pid, terminal: { id: pane.id } })));
});
