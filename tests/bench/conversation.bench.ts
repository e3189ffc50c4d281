// Reading the end of a 200 MB transcript, and what a session with a transcript and a checkout costs while it is idle.
import { ok, strictEqual } from "node:assert";
import { randomUUID } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";
import { CLI } from "../support/cli.js";
import { createRepository } from "../support/git.js";
import { LONG_ANSWER } from "../support/long-answer.js";
import { fleetOk, startObserver } from "../support/observer.js";
import { KEYS, openTerminal } from "../support/terminal.js";
import { talkingAgent } from "../support/transcripts.js";
import { until } from "../support/until.js";
import { againstNode, type Measurement, median, ms, timed } from "./measurement.js";
import { timeNode } from "./time-node.js";
import { peakMegabytes, residentMegabytes } from "./usage.js";

const BYTES = 200 * 1024 * 1024;
const OUTPUT = "A line of a command's output, about as long as they are.\n".repeat(80);

/** The responses have their token counts, so the observer also works out the session's cost. */
function fill(transcript) {
  const usage = { input_tokens: 10, cache_read_input_tokens: 50_000, output_tokens: 200 };
  const says = (block: object) =>
    transcript.row("assistant", undefined, {
      message: { id: randomUUID(), model: "claude-opus-4-5", role: "assistant", content: [block], usage },
    });
  for (let turn = 0; statSync(transcript.path).size < BYTES; turn++) {
    transcript.prompt(`Task ${turn}`);
    transcript.row("attachment", undefined, {
      message: undefined,
      attachment: { type: "prompt_snapshot", text: OUTPUT.repeat(12) },
    });
    for (let call = 0; call < 12; call++) {
      const id = randomUUID();
      says({ type: "tool_use", id, name: "Bash", input: { command: `npm test -- ${call}` } });
      const message = { role: "user", content: [{ tool_use_id: id, type: "tool_result", content: OUTPUT }] };
      transcript.row("user", undefined, { message, toolUseResult: { stdout: OUTPUT } });
    }
    says({ type: "text", text: LONG_ANSWER.slice(0, 2000).replace("Summary", `Turn ${turn}`) });
  }
}

/** Each opening reads and lays out anew. The first also pays for all that has not run yet. */
async function openings(scratch) {
  const terminal = await openTerminal(scratch, [], { columns: 120, rows: 30 });
  const samples: number[] = [];
  for (let round = 0; round < 15; round++) {
    await terminal.waitFor("Space view");
    await pause(300);
    samples.push(
      await timed(() => Promise.all([terminal.press(" "), terminal.waitFor(/Claude .*\n +Summary[\s\S]*Step 9 /)])),
    );
    terminal.press(KEYS.escape);
  }
  await terminal.hangUp();
  return samples;
}

const bytesRead = (pid: number) => Number(/rchar: (\d+)/.exec(readFileSync(`/proc/${pid}/io`, "utf8"))[1]);

export default (async (scratch) => {
  await fleetOk(scratch, ["hooks", "install", "--yes", "--tools", "claude"]);
  await fleetOk(scratch, ["notify", "--off"]);
  createRepository(scratch, "shop", { a: "" });
  scratch.program("git", `echo >>'${scratch.home}/runs'; exec /usr/bin/git "$@"`);
  const agent = talkingAgent(scratch, { cwd: scratch.path("shop") });
  fill(agent.transcript);
  const observer = await startObserver(scratch);
  const before = residentMegabytes(observer.pid);
  await agent.turn("Move the cart", LONG_ANSWER);
  await until("the changes to be counted", async () => (await observer.list())[0].changes);

  const opened = await openings(scratch);
  const [bare, last] = [[], []];
  for (let round = 0; round < 25; round++) {
    bare.push((await timeNode(scratch, ["-e", "0"])).elapsed);
    const { elapsed, output } = await timeNode(scratch, [CLI, "last", "shop"]);
    strictEqual(output, `${LONG_ANSWER}\n`);
    last.push(elapsed);
  }
  const growth = peakMegabytes(observer.pid) - before;
  const whole = await timeNode(scratch, [CLI, "log", "shop"]);
  ok(whole.output.includes("Task 0\n"));
  const wholeGrowth = peakMegabytes(observer.pid) - before;

  await pause(10_000);
  const [runs, read] = [scratch.read("runs").length, bytesRead(observer.pid)];
  await pause(65_000);
  const idle = { runs: scratch.read("runs").length - runs, bytes: bytesRead(observer.pid) - read };
  const slowest = Math.max(...opened);
  return [
    {
      what: "200 MB transcript: from Space to the last answer, slowest of 15",
      figure: `${ms(slowest)} (median ${ms(median(opened))})`,
      target: "< 100 ms",
      met: slowest < 100,
    },
    {
      what: "200 MB transcript: fleet last",
      figure: againstNode(median(last), median(bare)),
      target: "≤ 3×",
      met: median(last) / median(bare) <= 3,
    },
    {
      what: "200 MB transcript: the observer's growth over those",
      figure: `${growth.toFixed(0)} MB`,
      target: "< 30 MB",
      met: growth < 30,
    },
    {
      what: "200 MB transcript: fleet log of all of it",
      figure: `${(whole.elapsed / 1000).toFixed(1)} s; the observer grows by ${wholeGrowth.toFixed(0)} MB`,
      target: "none",
      met: true,
    },
    // The observer also looks at its processes. One read of a transcript takes 256 kB.
    {
      what: "an idle session, for a minute",
      figure: `${idle.runs} runs of git, ${(idle.bytes / 1024).toFixed(0)} kB read`,
      target: "no git, no transcript",
      met: idle.runs === 0 && idle.bytes < 256 * 1024,
    },
  ];
}) satisfies Measurement;
