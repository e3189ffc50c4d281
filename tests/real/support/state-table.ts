import { rmSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { doWithoutProc } from "../../support/apple-ps.js";
import { fleetOk, startObserver } from "../../support/observer.js";
import { testHome } from "../../support/test-home.js";
import type { Agent } from "./agent.js";
import { IS_BRIEF } from "./brief.js";
import { documented } from "./documented-states.js";
import type { Driver } from "./drivers/index.js";
import { LAST_MESSAGE, MOMENTS, type MomentName, PROMPT } from "./moments.js";
import { createStage } from "./stage.js";

/** fleet's promise: the state is true within this time. */
export const PROMISED = { timeout: 2000, interval: 20 };

// The screen shows a turn's end before the agent has told anyone, so an end waits until fleet has the state before it.
const BEFORE_END = { "killed-mid-turn": "tool-running", "killed-while-idle": "turn-finished", quit: "turn-finished" };

export const cellOf = ({ state, reason }) => (reason ? `${state}/${reason}` : state);

export async function observedStage({ hooks = true, pane = true, mod = true, proc = true } = {}) {
  const scratch = testHome({
    files: { ".config/claude-code-fleet/config.json": JSON.stringify({ evidence: { pane } }) },
  });
  if (!proc) doWithoutProc(scratch);
  const stage = await createStage(scratch);
  if (hooks) await fleetOk(scratch, ["hooks", "install", "--yes"]);
  if (!mod) rmSync(scratch.path(".claude/skills"), { recursive: true });
  const observer = await startObserver(scratch);
  return { ...stage, observer, cells: async () => (await observer.list()).map(cellOf) };
}

type ObservedStage = Awaited<ReturnType<typeof observedStage>>;

/** The whole table in four processes, for an agent whose every conversation starts as the first does. */
export const IN_FOUR: MomentName[][] = [
  ["launched", "turn-finished", "thinking", "tool-running", "subagent", "quit"],
  ["permission-prompt", "approved-long-command", "denied", "question"],
  ["esc-while-thinking", "esc-during-answer", "esc-during-tool", "killed-mid-turn"],
  ["cleared", "error-400", "error-401", "error-429", "killed-while-idle"],
];

interface Run {
  hooks?: boolean;
  pane?: boolean;
  /** False as where a policy keeps Claude Code's mod out, and no hook reports its calls. */
  mod?: boolean;
  /** False as on macOS. */
  proc?: boolean;
  /**
   * For an agent that is slow to start: each list is reached in one process, in order, with a new conversation for each
   * moment. `launched` and `cleared` can only come first, and a moment that ends the process or leaves plan mode on only last.
   */
  together?: MomentName[][];
  /** Only the moments in `together`. */
  partly?: boolean;
  /** How many of its tests a brief run has. @default all */
  inBrief?: number;
}

async function check(moment: MomentName, agent: Agent, stage: ObservedStage, expected: Map<MomentName, string>) {
  // The whole list is compared, so a second row for the same agent fails too.
  const shows = (cell: string) => expect.poll(stage.cells, { ...PROMISED, message: moment }).toEqual([cell]);
  const before = BEFORE_END[moment];
  const finish = await MOMENTS[before ?? moment](agent, stage);
  if (before) {
    await shows(expected.get(before));
    await (moment === "quit" ? agent.quit() : agent.kill());
  }
  await shows(expected.get(moment));
  if (!finish || before) return;
  await finish();
  await shows("idle/done");
}

/** Leaves nothing of the last moment, on the screen, in the model or in fleet, that could pass for the next. */
async function startOver(agent: Agent, stage: ObservedStage, nextCell: string) {
  await agent.waitUntilIdle();
  // Some agents put an interrupted prompt back into the input box.
  agent.pane.press("C-u");
  await agent.clear();
  await agent.pane.until("an empty conversation", () => !agent.pane.shows(PROMPT) && !agent.pane.shows(LAST_MESSAGE));
  stage.model.requests.length = 0;
  await expect.poll(stage.cells, PROMISED).not.toContain(nextCell);
}

export function describeColumn(
  driver: Driver,
  title: string,
  { together = [], hooks, pane = true, mod, proc, partly, inBrief }: Run,
) {
  const expected = documented(driver.name, pane);
  const alone = [...expected.keys()].filter((moment) => !together.flat().includes(moment)).map((moment) => [moment]);
  describe(`${driver.name}, ${title}`, () => {
    for (const [place, moments] of [...together, ...(partly ? [] : alone)].entries()) {
      test.skipIf(IS_BRIEF && place >= inBrief)(moments.join(", "), async () => {
        const stage = await observedStage({ hooks, pane, mod, proc });
        const agent = await stage.start(driver);
        for (const [index, moment] of moments.entries()) {
          const hasConversation = index > 0 && !["launched", "cleared"].includes(moments[index - 1]);
          if (hasConversation) await startOver(agent, stage, expected.get(moment));
          const gate = index === 0 ? stage.gate : () => stage.gate(`long-job-${index}`);
          await check(moment, agent, { ...stage, gate }, expected);
        }
      });
    }
  });
}
