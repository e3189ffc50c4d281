import { strictEqual } from "node:assert/strict";
import { setTimeout as pause } from "node:timers/promises";
import { installHookScript } from "../support/hooks.js";
import { startObserver } from "../support/observer.js";
import type { Scratch } from "../support/scratch.js";
import { standIn } from "../support/stand-in.js";
import { residentMegabytes } from "./usage.js";

const TOOLS = ["claude", "claude", "codex"];

/** Sessions that have each finished a turn, with a live process, a transcript and, for Claude, a status file. */
export async function idleSessions(scratch: Scratch, count: number) {
  const agents = [];
  for (let index = 0; index < count; index++) {
    const [tool, session_id, cwd] = [TOOLS[index % TOOLS.length], `s${index}`, `/projects/app-${index}`];
    scratch.write(`transcripts/${session_id}.jsonl`, '{"type":"bookkeeping"}\n'.repeat(100));
    const agent = standIn(scratch, tool, {
      session_id,
      cwd,
      transcript_path: scratch.path(`transcripts/${session_id}.jsonl`),
    });
    const call = { tool_name: "Bash", tool_input: { command: "npm test" }, tool_use_id: "t1" };
    await agent.fire("UserPromptSubmit", { prompt: "Fix the failing test" });
    await agent.fire("PreToolUse", call);
    await agent.fire("PostToolUse", call);
    await agent.fire("Stop", { last_assistant_message: "The test passes now." });
    const status = { sessionId: session_id, cwd, status: "idle", statusUpdatedAt: Date.now() };
    if (tool === "claude") scratch.write(`.claude/sessions/${agent.pid}.json`, JSON.stringify(status));
    agents.push(agent);
  }
  return agents;
}

/** An observer with 100 idle sessions, the CPU that it has used over a minute, and its memory after that. */
export async function idleObserver(scratch: Scratch, cpuOf: (pid: number, seconds: number) => Promise<number>) {
  installHookScript(scratch);
  scratch.write(".config/claude-code-fleet/notify.json", '{"enabled":false}');
  const observer = await startObserver(scratch);
  const agents = await idleSessions(scratch, 100);
  // The burst's aftermath is not idleness: transcripts are followed for a while, and V8 then shrinks its heap.
  await pause(40_000);
  // Long enough to take in the work that is done once a minute.
  const cpu = await cpuOf(observer.pid, 60);
  const memory = residentMegabytes(observer.pid);
  const count = async (wanted: string) => (await observer.list()).filter(({ state }) => state === wanted).length;
  strictEqual(await count("idle"), 100);
  return { agents, cpu, memory, count };
}
