// The dashboard in a real terminal: how soon it draws, and what it costs while it is open.
import { setTimeout as pause } from "node:timers/promises";
import { CLI } from "../support/cli.js";
import { crowd } from "../support/crowd.js";
import { fleetOk, startObserver } from "../support/observer.js";
import { openTerminal, runInTerminal } from "../support/terminal.js";
import { idleSessions } from "./idle-sessions.js";
import { againstNode, type Measurement, median, ms, percentile, timed } from "./measurement.js";
import { timeNode } from "./time-node.js";
import { cpuPercent } from "./usage.js";

const SIZE = { columns: 120, rows: 30 };

/** Both clocks start once a shell is ready to become Node, since making the pty takes as long as Node's start. */
async function firstFrame(scratch) {
  const gated = ["/bin/sh", "-c", 'echo ready; read -r go; exec "$@"', "sh", process.execPath, CLI];
  const [bare, frames, keys] = [[], [], []];
  for (let round = 0; round < 25; round++) {
    bare.push((await timeNode(scratch, ["-e", "0"])).elapsed);
    const terminal = await runInTerminal(scratch, gated, SIZE);
    await terminal.waitFor("ready");
    const startedAt = performance.now();
    terminal.press("\r?");
    await terminal.waitFor("app-0");
    frames.push(performance.now() - startedAt);
    await terminal.waitFor("Esc back");
    keys.push(performance.now() - startedAt);
    await terminal.hangUp();
  }
  const row = (what: string, samples: number[], target?: number) => ({
    what: `dashboard, 100 sessions: ${what}`,
    figure: againstNode(median(samples), median(bare)),
    target: target ? `≤ ${target}×` : "none",
    met: !target || median(samples) / median(bare) <= target,
  });
  return [row("first frame", frames, 5), row("a key typed before that acts", keys)];
}

/** The busy session is the selected one, so its detail changes too. It makes ten tool calls a second. */
async function busyOutput(terminal, agent) {
  await agent.fire("UserPromptSubmit", { prompt: "Keep busy" });
  await terminal.waitFor("1 working");
  terminal.press("G");
  await terminal.waitFor("Keep busy");
  const [before, startedAt] = [terminal.bytesWritten(), performance.now()];
  for (let index = 0; index < 100; index++) {
    const call = { tool_name: "Bash", tool_input: { command: `npm test -- case-${index}` }, tool_use_id: `b${index}` };
    for (const event of ["PreToolUse", "PostToolUse"]) await Promise.all([agent.fire(event, call), pause(50)]);
  }
  const rate = (terminal.bytesWritten() - before) / (performance.now() - startedAt);
  return {
    what: "dashboard, one busy session of 100: output",
    figure: `${rate.toFixed(1)} kB/s`,
    target: "< 4 kB/s",
    met: rate < 4,
  };
}

async function keyPress(terminal, observer) {
  await observer.send(...crowd(900).map((event) => ({ ...event, session_id: `crowd-${event.session_id}` })));
  await terminal.waitFor("270 need you");
  terminal.press("g");
  await terminal.waitFor(/^❯1 /m);
  const cursor = (screen: string) => /^❯.{0,30}/m.exec(screen)?.[0];
  const samples: number[] = [];
  for (let press = 0; press < 100; press++) {
    const before = cursor(terminal.text());
    samples.push(
      await timed(() => Promise.all([terminal.press("j"), terminal.waitFor((screen) => cursor(screen) !== before)])),
    );
    await pause(100);
  }
  const slow = percentile(samples, 99);
  const figure = `${ms(slow)} (median ${ms(median(samples))})`;
  return { what: "dashboard, 1,000 sessions: key press, 99th percentile", figure, target: "< 50 ms", met: slow < 50 };
}

export default (async (scratch) => {
  await fleetOk(scratch, ["hooks", "install", "--yes", "--tools", "claude"]);
  await fleetOk(scratch, ["notify", "--off"]);
  const observer = await startObserver(scratch);
  const agents = await idleSessions(scratch, 100);
  const first = await firstFrame(scratch);
  const terminal = await openTerminal(scratch, [], SIZE);
  await terminal.waitFor("app-0");
  const busy = await busyOutput(terminal, agents[2]);
  await agents[2].fire("Stop");
  // In a session's first minute its age ticks every second.
  await pause(60_000);
  const cpu = await cpuPercent(terminal.pid, 60);
  const idle = {
    what: "dashboard, 100 idle sessions: CPU",
    figure: `${cpu.toFixed(2)}% of a core`,
    target: "< 1%",
    met: cpu < 1,
  };
  return [...first, busy, idle, await keyPress(terminal, observer)];
}) satisfies Measurement;
