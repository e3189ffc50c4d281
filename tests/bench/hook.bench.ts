// What a hook costs the agent: the installed command against a Node that does nothing, both through `sh -c`.
import { deepStrictEqual, strictEqual } from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { createTmux } from "../real/support/tmux.js";
import { claudeInput, installedCommand, installHookScript, journal, SILENT } from "../support/hooks.js";
import { startObserver } from "../support/observer.js";
import type { Scratch } from "../support/scratch.js";
import { type Measurement, median, ms } from "./measurement.js";

const ROUNDS = 60;
const PANES = 20;
const CALL = { tool_name: "Bash", tool_input: { command: "npm test" } };
const OUTPUT = { tool_response: { stdout: "ok\n".repeat(1000) } };

// Codex's input has the same shape as Claude's. Its PreToolUse may be a question, so the launcher does more for it.
const TURN = [
  { tool: "claude", event: "UserPromptSubmit", target: 4, fields: { prompt: "Fix the failing test" } },
  { tool: "claude", event: "PreToolUse", target: 7, fields: CALL },
  { tool: "claude", event: "PostToolUse", target: 7, fields: { ...CALL, ...OUTPUT } },
  { tool: "codex", event: "PreToolUse", target: 7, fields: CALL },
  { tool: "claude", event: "Stop", target: 4, fields: { last_assistant_message: "Fixed." } },
];

/**
 * How long `sh -c COMMAND` takes. Forking this large process costs about as much as a hook does, whatever the command,
 * so the clock starts when a child that is already forked is told to go on. Detached clients inherit descriptor 4, and
 * finish off the clock, as they would between real turns.
 */
async function time({ root, env }: Scratch, command: string, input = "") {
  const gate = 'echo >&4; read -r go; exec /bin/sh -c "$0"';
  const child = spawn("/bin/sh", ["-c", gate, command], {
    cwd: root,
    env,
    stdio: ["pipe", "pipe", "pipe", "ignore", "pipe"],
  });
  const settled = once(child, "close");
  const ended = Promise.all([once(child, "exit"), text(child.stdout), text(child.stderr)]);
  await once(child.stdio[4], "data");
  const startedAt = performance.now();
  child.stdin.end(`\n${input}`);
  const [[code], stdout, stderr] = await ended;
  const elapsed = performance.now() - startedAt;
  deepStrictEqual({ code, stdout, stderr }, SILENT);
  await settled;
  return elapsed;
}

async function compare(scratch: Scratch, observer: string, catchUp?: () => Promise<unknown>) {
  const bare: number[] = [];
  const hooks = TURN.map((hook) => ({ ...hook, samples: [] as number[] }));
  for (let round = 0; round < ROUNDS; round++) {
    bare.push(await time(scratch, "exec node -e 0"));
    for (const { tool, event, fields, samples } of hooks) {
      samples.push(await time(scratch, installedCommand(scratch, tool, event), claudeInput(event, fields)));
      await catchUp?.();
    }
  }
  return hooks.map(({ tool, event, target, samples }) => {
    const ratio = median(bare) / median(samples);
    return {
      what: `${tool} ${event}, observer ${observer}`,
      figure: `${ratio.toFixed(1)}× (${ms(median(samples))}; node -e 0: ${ms(median(bare))})`,
      target: `≥ ${target}×`,
      met: ratio >= target,
    };
  });
}

export default (async (scratch) => {
  installHookScript(scratch);
  const down = await compare(scratch, "down");
  const { list } = await startObserver(scratch);
  const up = await compare(scratch, "up", list);
  const tmux = createTmux(scratch);
  const panes = Array.from({ length: PANES }, () => tmux.openPane());
  const inPane = { TMUX: tmux.command("display-message", "-p", "#{socket_path},#{pid},0"), TMUX_PANE: panes[0].id };
  const inTmux = await compare({ ...scratch, env: { ...scratch.env, ...inPane } }, "up, in tmux", list);
  const recorded = journal(scratch).filter(({ via }) => via === "hook");
  strictEqual(recorded.length, 3 * ROUNDS * TURN.length, "Every hook that was timed must have been recorded.");
  return [...down, ...up, ...inTmux];
}) satisfies Measurement;
