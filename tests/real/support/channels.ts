import { expect } from "vitest";
import { fleet } from "../../support/cli.js";
import { journal } from "../../support/hooks.js";
import { listed } from "../../support/observer.js";
import type { Driver } from "./drivers/driver.js";
import { type Step, say } from "./model/steps.js";
import { cellOf, observedStage } from "./state-table.js";

export const PATIENT = { timeout: 20_000, interval: 50 };

/** Agents on plain ptys, under an observer whose commands may act. Only their own channels can reach them. */
export async function channelStage() {
  const stage = await observedStage();
  const { scratch, model } = stage;
  scratch.write(".config/claude-code-fleet/config.json", JSON.stringify({ control: { enabled: true } }));
  scratch.write(".copilot/settings.json", JSON.stringify({ experimental: true }));
  const run = (...args: string[]) => fleet(scratch, args);
  // A test may replace the observer.
  const sessions = () => stage.observer.list().catch(() => listed(scratch));
  let count = 0;

  /** Starts an agent, and has its user send a first prompt. */
  async function open(driver: Driver, launch?: Parameters<typeof stage.startPlainly>[1]) {
    const agent = await stage.startPlainly(driver, launch);
    const first = `Greeting ${++count}`;
    await agent.prompt(first, [say("Hello.")]);
    const mine = async () => (await sessions()).find(({ prompt }) => prompt === first);
    await expect.poll(async () => (await mine())?.actions, PATIENT).toContain("prompt");
    const { id } = await mine();
    const session = async () => (await sessions()).find((each) => each.id === id);
    return {
      agent,
      id,
      first,
      session,
      becomes: (cell: string) => expect.poll(async () => cellOf(await session()), PATIENT).toBe(cell),
      /** Sends a prompt through fleet, which the model answers with `steps`. */
      send(text: string, steps: Step[], ...flags: string[]) {
        model.script(text, steps);
        return run("send", id, text, ...flags);
      },
      /** The request that it waits on, once fleet can answer it in this form. */
      async request(form: string) {
        await expect.poll(async () => (await session()).requests[0]?.forms, PATIENT).toContain(form);
        return (await session()).requests[0];
      },
    };
  }

  return {
    ...stage,
    open,
    fleet: run,
    queued: async () => JSON.parse((await run("queue", "--json")).stdout),
    journalled: (name: string) => journal(scratch).filter(({ event }) => event === name),
    /** The scripted prompts in the order in which the model was asked about them, once for each time. */
    asked: () => model.requests.flatMap(({ prompt }) => prompt || []),
    /** All that the model was sent when it was last asked about a prompt. */
    sentWith: (prompt: string) => JSON.stringify(model.requests.findLast((each) => each.prompt === prompt)?.body),
  };
}

export type ChannelStage = Awaited<ReturnType<typeof channelStage>>;
