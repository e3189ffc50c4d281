// What a status bar or a script pays for a call, with 100 sessions, against a Node that does nothing.
import { strictEqual } from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { stopObserver } from "@fleet/observer-core/client";
import { CLI } from "../support/cli.js";
import { installHookScript } from "../support/hooks.js";
import { startObserver } from "../support/observer.js";
import type { Scratch } from "../support/scratch.js";
import { idleSessions } from "./idle-sessions.js";
import { againstNode, type Measurement, median } from "./measurement.js";

const ROUNDS = 25;
const SESSIONS = 100;
const COMMANDS = [
  { args: ["status"], target: 2, count: (output: string) => Number.parseInt(output, 10) },
  { args: ["ls", "--json"], target: 4, count: (output: string) => JSON.parse(output).length },
];

/** The clock starts after the fork of this large process, which would otherwise flatter every ratio. */
async function time({ root, env }: Scratch, args: string[]) {
  const gate = 'echo >&2; read -r go; exec "$@"';
  const child = spawn("/bin/sh", ["-c", gate, "sh", process.execPath, ...args], { cwd: root, env });
  const ended = Promise.all([once(child, "close"), text(child.stdout)]);
  await once(child.stderr, "data");
  const startedAt = performance.now();
  child.stdin.end("\n");
  const [[code], output] = await ended;
  strictEqual(code, 0);
  return { elapsed: performance.now() - startedAt, output };
}

async function compare(scratch: Scratch, isObserved: boolean) {
  const bare: number[] = [];
  const commands = COMMANDS.map((command) => ({ ...command, samples: [] as number[] }));
  for (let round = 0; round < ROUNDS; round++) {
    bare.push((await time(scratch, ["-e", "0"])).elapsed);
    for (const { args, count, samples } of commands) {
      const { elapsed, output } = await time(scratch, [CLI, ...args]);
      strictEqual(count(output), SESSIONS);
      samples.push(elapsed);
    }
  }
  return commands.map(({ args, target, samples }) => {
    const ratio = median(samples) / median(bare);
    return {
      what: `${args.join(" ")}, ${SESSIONS} sessions, observer ${isObserved ? "up" : "down"}`,
      figure: againstNode(median(samples), median(bare)),
      target: isObserved ? `≤ ${target}×` : "none",
      met: !isObserved || ratio <= target,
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
