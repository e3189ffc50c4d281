// Usage: turn-rounds.ts FILE. Writes the milliseconds that a tool call takes in each round, with hooks and without.
import { strictEqual } from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { claude } from "../real/support/drivers/index.js";
import { say, shell } from "../real/support/model/steps.js";
import { createStage, type Stage } from "../real/support/stage.js";
import { journal } from "../support/hooks.js";
import { fleetOk, startObserver } from "../support/observer.js";
import { inFreshHome } from "./measurement.js";

const [ROUNDS, CALLS] = [15, 20];

/** By the model's clock, from its first request to its last, so the agent's own start is left out. */
async function timePerCall(stage: Stage, round: number) {
  const prompt = `Count, round ${round}.`;
  const steps = Array.from({ length: CALLS }, (_, call) => shell(`echo ${call}`));
  strictEqual((await stage.headless(claude, prompt, [...steps, say("Counted.")])).code, 0);
  const requests = stage.model.requests.splice(0).filter((request) => request.prompt === prompt);
  strictEqual(requests.length, CALLS + 1);
  return (requests.at(-1).at - requests[0].at) / CALLS;
}

await inFreshHome((bareHome) =>
  inFreshHome(async (hookedHome) => {
    const [bare, hooked] = [await createStage(bareHome), await createStage(hookedHome)];
    await fleetOk(hookedHome, ["hooks", "install", "--yes", "--tools", "claude"]);
    await startObserver(hookedHome);
    const rounds = [];
    for (let round = 0; round < ROUNDS; round++) {
      rounds.push({ bare: await timePerCall(bare, round), hooked: await timePerCall(hooked, round) });
    }
    strictEqual(
      journal(hookedHome).filter(({ event, via }) => event === "PostToolUse" && via === "hook").length,
      ROUNDS * CALLS,
    );
    writeFileSync(process.argv[2], JSON.stringify(rounds));
  }),
);
