// What a status bar or a script pays for a call, with 100 sessions, against a Node that does nothing.
import { strictEqual } from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { stopObserver } from "@fleet/observer-core/client";
import { CLI } from "../support/cli.js";
import { installHookScript } from "../support/hooks.js";
import { startObserver } from "../support/observer.js";
import type { Scratch } from "../support/scratch.js";
import { standIn } from "../support/stand-in.js";
import { until } from "../support/until.js";
import { DAY_MS, journalAt, workload } from "./history.js";
import { idleSessions } from "./idle-sessions.js";
import { againstNode, inFreshHome, type Measurement, median } from "./measurement.js";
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

/** No observer and no live session. Each day of history has had 100 sessions and 10,000 events. */
const withOnlyHistory = (days: number) =>
  inFreshHome(async (scratch) => {
    const paths = installHookScript(scratch);
    for (let day = days; day > 0; day--)
      journalAt(paths, Date.now() - (day + 1) * DAY_MS, workload({ sessions: 100, events: 10_000, prefix: `${day}-` }));
    // Without an observer, it is a hook's client that keeps the snapshot.
    const agent = standIn(scratch, "claude");
    for (const event of ["SessionStart", "SessionEnd"]) await agent.fire(event);
    await until("the hooks' clients", () => days === 0 || existsSync(join(paths.journal, "snapshot.json")), 120_000);
    const [bare, samples] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      bare.push((await timeNode(scratch, ["-e", "0"])).elapsed);
      samples.push((await timeNode(scratch, [CLI, "status"])).elapsed);
    }
    return {
      what: `status, no live session, ${days} days of history, observer down`,
      figure: againstNode(median(samples), median(bare)),
      target: "≤ 4×",
      met: median(samples) / median(bare) <= 4,
    };
  });

export default (async (scratch) => {
  const paths = installHookScript(scratch);
  scratch.write(".config/claude-code-fleet/notify.json", '{"enabled":false}');
  const observer = await startObserver(scratch);
  await idleSessions(scratch, SESSIONS);
  await until("the last turns to end", async () => (await observer.list()).every(({ state }) => state === "idle"));
  const up = await compare(scratch, true);
  await stopObserver(paths);
  return [...up, ...(await compare(scratch, false)), await withOnlyHistory(0), await withOnlyHistory(30)];
}) satisfies Measurement;
