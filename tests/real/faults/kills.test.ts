import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { formatInboxFile, readSkipped } from "@fleet/journal";
import fc from "fast-check";
import { expect, test } from "vitest";
import { CLI } from "../../support/cli.js";
import { EFFORT, SEED } from "../../support/fuzz.js";
import { claudeInput, inboxFiles, installedCommand, installHookScript, journal } from "../../support/hooks.js";
import { startObserver, type TestObserver } from "../../support/observer.js";
import type { Scratch } from "../../support/scratch.js";
import { testHome } from "../../support/test-home.js";

// FLEET_TEST_EFFORT=10 makes it 20,000 events.
const [SESSIONS, EVENTS_EACH, KILLS] = [20 * EFFORT, 100, 25];

const random = (max: number, count: number, stream: number) =>
  fc.sample(fc.integer({ min: 0, max }), { seed: SEED + stream, numRuns: count, unbiased: true });

/** Turns of tool calls, cut off wherever the count is reached. Each event has a mark that the journal keeps. */
function sessionEvents(session: number) {
  const events = random(24, 10, session).flatMap((extra, turn) => [
    ["UserPromptSubmit", { prompt: `Prompt ${turn}` }],
    ...Array.from({ length: 8 + extra }, (_, index) => {
      const call = { tool_name: "Bash", tool_input: { command: `job ${index}` }, tool_use_id: `t${turn}-${index}` };
      return [
        ["PreToolUse", call],
        ["PostToolUse", call],
      ];
    }).flat(),
    ["Stop", { last_assistant_message: `Message ${turn}` }],
  ]);
  if (session % 3 === 0) events.unshift(["SessionStart", { source: "startup" }]);
  const own = { session_id: `s${session}`, cwd: `/projects/app-${session}` };
  const tool = session % 2 ? "claude" : "codex";
  return events.slice(0, EVENTS_EACH).map(([event, fields]) => ({ tool, event, ...own, ...fields }));
}

const sessions = Array.from({ length: SESSIONS }, (_, session) => sessionEvents(session));
// The sessions begin one after another, and overlap.
const EVENTS = sessions
  .flatMap((events, session) => events.map((event, index) => ({ event, due: session / 4 + index })))
  .sort((a, b) => a.due - b.due)
  .map(({ event }) => event);

const marksOf = (events) =>
  events
    .map(
      (each) =>
        `${each.session_id} ${each.event} ${each.tool_use_id ?? each.prompt ?? each.last_assistant_message ?? ""}`,
    )
    .sort((a, b) => a.split(" ")[0].localeCompare(b.split(" ")[0]));

/** One shell runs every hook, prints its exit code, and stays on as the sessions' process. */
function startFiring(scratch: Scratch) {
  // At a low priority, so that the tests beside this one keep their deadlines.
  const shell = spawn("nice", ["sh"], { env: scratch.env, cwd: scratch.root, stdio: ["pipe", "pipe", "inherit"] });
  scratch.defer(() => shell.kill());
  const lines = EVENTS.map(({ tool, event, ...fields }) => {
    return `(${installedCommand(scratch, tool, event)}) <<'END'\n${claudeInput(event, fields)}\nEND\necho $?\n`;
  });
  shell.stdin.on("error", () => {}).write(lines.join(""));
  const printed: string[] = [];
  const output = createInterface({ input: shell.stdout }).on("line", (line) => printed.push(line));
  return {
    printed,
    async reached(count: number) {
      while (printed.length < Math.min(count, EVENTS.length)) await once(output, "line");
    },
  };
}

/** Kills come at any stage of an observer's life, its start included. Between them, hook clients collect. */
async function killRepeatedly(scratch: Scratch, firing: ReturnType<typeof startFiring>) {
  const moments = random(EVENTS.length - 1, KILLS, -1).sort((a, b) => a - b);
  const outages = random(100, KILLS, -2);
  for (const [index, moment] of moments.entries()) {
    const observer = spawn(process.execPath, [CLI, "observer", "run"], {
      env: scratch.env,
      stdio: ["ignore", "ignore", "pipe"],
    });
    const said = text(observer.stderr);
    const exited = once(observer, "exit");
    await firing.reached(moment);
    observer.kill("SIGKILL");
    expect(await exited, await said).toEqual([null, "SIGKILL"]);
    await firing.reached(moment + outages[index]);
  }
}

function quietHome() {
  const scratch = testHome({ files: { ".config/claude-code-fleet/notify.json": '{"enabled":false}' } });
  installHookScript(scratch);
  return scratch;
}

/** Checks that every event is there once and in order, and returns all that is known of the sessions but their times. */
async function outcome(scratch: Scratch, observer: TestObserver) {
  const ids = (await observer.list()).map(({ id }) => id).sort();
  expect([inboxFiles(scratch), readSkipped(observer.paths)]).toEqual([[], {}]);
  const entries = journal(scratch);
  expect(entries.map(({ seq }) => seq)).toEqual(entries.map((_, index) => index + 1));
  expect(marksOf(entries.filter(({ via }) => via === "hook"))).toEqual(marksOf(EVENTS));
  const details = await Promise.all(ids.map((session) => observer.call("show", { session })));
  return JSON.parse(JSON.stringify(details, (key, value) => (/^(pid|at|since)$|At$/.test(key) ? undefined : value)));
}

async function disturbedRun() {
  const scratch = quietHome();
  const firing = startFiring(scratch);
  await killRepeatedly(scratch, firing);
  const observer = await startObserver(scratch);
  await firing.reached(EVENTS.length);
  expect(new Set(firing.printed)).toEqual(new Set(["0"]));
  return outcome(scratch, observer);
}

/** The same input, put straight into the inbox of one observer: as many processes again would only cost time. */
async function undisturbedRun() {
  const scratch = quietHome();
  const observer = await startObserver(scratch);
  for (const [index, { tool, event, ...fields }] of EVENTS.entries()) {
    const header = { tool, event, ppid: process.pid, pid: process.pid, env: { HOME: scratch.home } };
    writeFileSync(join(observer.paths.inbox, String(index)), formatInboxFile(header, claudeInput(event, fields)));
    if (index % 1000 === 0) await observer.list();
  }
  return outcome(scratch, observer);
}

test(`${EVENTS.length} events from ${SESSIONS} sessions outlast ${KILLS} kills (seed ${SEED})`, {
  timeout: 600_000,
}, async () => {
  expect(EVENTS).toHaveLength(2000 * EFFORT);
  const disturbed = await disturbedRun();
  expect(new Set(disturbed.map(({ state }) => state))).toEqual(new Set(["active", "thinking", "idle"]));
  expect(disturbed).toEqual(await undisturbedRun());
});
