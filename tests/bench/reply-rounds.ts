// Usage: reply-rounds.ts FILE. Writes, for each agent, the milliseconds from Enter to the model's request.
import { writeFileSync } from "node:fs";
import { WITH_CHANNEL } from "../real/support/documented-control.js";
import type { Driver } from "../real/support/drivers/index.js";
import { say } from "../real/support/model/steps.js";
import { createStage } from "../real/support/stage.js";
import { fleetOk, startObserver } from "../support/observer.js";
import type { Scratch } from "../support/scratch.js";
import { KEYS, openTerminal } from "../support/terminal.js";
import { until } from "../support/until.js";
import { inFreshHome } from "./measurement.js";

const ROUNDS = 11;

async function timeReplies(scratch: Scratch, driver: Driver) {
  const { model, startPlainly } = await createStage(scratch);
  scratch.write(".copilot/settings.json", JSON.stringify({ experimental: true }));
  await fleetOk(scratch, ["hooks", "install", "--yes", "--tools", driver.tool]);
  await startObserver(scratch);
  const agent = await startPlainly(driver);
  await agent.prompt("Greet me", [say("Answer 0.")]);
  const dashboard = await openTerminal(scratch);
  const times = [];
  for (let round = 1; round <= ROUNDS; round++) {
    const text = `Reply ${round}.`;
    model.script(text, [say(`Answer ${round}.`)]);
    await dashboard.waitFor(new RegExp(`✓.*Answer ${round - 1}\\.[\\s\\S]*r reply`));
    dashboard.press("r");
    await dashboard.waitFor("It goes now");
    dashboard.press(text);
    await dashboard.waitFor(text);
    const pressedAt = performance.now();
    dashboard.press(KEYS.enter);
    const { at } = await until("the model to be asked", () => model.requests.find(({ prompt }) => prompt === text));
    times.push(at - pressedAt);
  }
  return times;
}

const rounds = {};
for (const driver of WITH_CHANNEL) rounds[driver.tool] = await inFreshHome((scratch) => timeReplies(scratch, driver));
writeFileSync(process.argv[2], JSON.stringify(rounds));
