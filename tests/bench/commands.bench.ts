// What a status bar or a script pays for a call, with 100 sessions, against a Node that does nothing.
import { strictEqual } from "node:assert/strict";
import { stopObserver } from "@fleet/observer-core/client";
import { CLI } from "../support/cli.js";
import { installHookScript } from "../support/hooks.js";
import { startObserver } from "../support/observer.js";
import type { Scratch } from "../support/scratch.js";
import { idleSessions } from "./idle-sessions.js";
import { againstNode, type Measurement, median } from "./measurement.js";
import { timeNode } from "./time-node.js";

const ROUNDS = 25;
const SESSIONS = 100;
const COMMANDS = [
  { args: ["status"], target: 2, unobservedTarget: 4, count: (output: string) => Number.parseInt(output, 10) },
  { args: ["ls", "--json"], target: 4, count: (output: string) => JSON.parse(output).length },
];

async function compare(scratch: Scratch, isObserved: boolean) {
  const bare: number[] = [];
  const commands = COMMANDS.map((command) => ({ ...command, samples: [] as number[] }));
  for (let round = 0; round < ROUNDS; round++) {
    bare.push((await timeNode(scratch, ["-e", "0"])).elapsed);
    for (const { args, count, samples } of commands) {
      const { elapsed, output } = await timeNode(scratch, [CLI, ...args]);
      strictEqual(count(output), SESSIONS);
      samples.push(elapsed);
    }
  }
  return commands.map(({ args, target, unobservedTarget, samples }) => {
    const most = isObserved ? target : unobservedTarget;
    return {
      what: `${args.join(" ")}, ${SESSIONS} sessions, observer ${isObserved ? "up" : "down"}`,
      figure: againstNode(median(samples), median(bare)),
      target: most ? `≤ ${most}×` : "none",
      met: !most || median(samples) / median(bare) <= most,
    };
  });
}

export default (async (scratch) => {
  const paths = installHookScript(scratch);
  scratch.write(".config/claude-code-fleet/notify.json", '{"enabled":false}');
  await startObserver(scratch);
  await idleSessions(scratch, SESSIONS);
  const up = await compare(scratch, true);
  await stopObserver(paths);
  return [...up, ...(await compare(scratch, false))];
}) satisfies Measurement;
