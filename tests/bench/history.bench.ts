// History and usage on 500 MB of transcripts, beside ccusage and grep. FLEET_BENCH_LARGE=1 adds 5 GB.
import { deepStrictEqual, strictEqual } from "node:assert";
import { spawnSync } from "node:child_process";
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { CACHE } from "../real/support/installed-agents.js";
import { QUIETLY, step } from "../real/support/set-up-step.js";
import { CLI } from "../support/cli.js";
import { makeUpHistory } from "../support/made-up-history/index.js";
import { stopObserverAtEnd } from "../support/observer.js";
import { openTerminal } from "../support/terminal.js";
import { inFreshHome, type Measurement, median, ms, type Row, timed } from "./measurement.js";

const CCUSAGE = join(CACHE, "ccusage-20.0.24");
const RARE = "ölgemälde";
const PEAK = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

function time({ env, home }, [program, ...args]: string[]) {
  const startedAt = performance.now();
  const { status, stdout, stderr } = spawnSync(program, args, { env, cwd: home, encoding: "utf8", maxBuffer: 1e9 });
  strictEqual(status, 0, stderr);
  return { time: performance.now() - startedAt, stdout, memory: Number(stderr.trim().split("\n").at(-1)) / 1024 };
}

const medianOf = (rounds: number, run: () => { time: number }) =>
  median(Array.from({ length: rounds }, () => run().time));

function measure(scratch, megabytes: number, rounds: number) {
  const { truth } = makeUpHistory(scratch, megabytes);
  const fleet = (...args: string[]) => time(scratch, [process.execPath, "--import", PEAK, CLI, ...args]);
  let memory = 0;
  const first = medianOf(rounds, () => {
    rmSync(join(scratch.fleetHome, "cache"), { recursive: true, force: true });
    const run = fleet("usage", "--json");
    deepStrictEqual(JSON.parse(run.stdout).total.total, truth.claude.total + truth.codex.total);
    memory = Math.max(memory, run.memory);
    return run;
  });
  const plainly = (...args: string[]) => medianOf(7, () => time(scratch, [process.execPath, CLI, ...args]));
  return { first, memory, later: plainly("usage"), search: plainly("history", RARE) };
}

/** Each key narrows to a word that one session has, so every search reads all the text. */
async function slowestKey(scratch) {
  stopObserverAtEnd(scratch);
  const terminal = await openTerminal(scratch, [], { columns: 120, rows: 30 });
  await terminal.waitFor("H history");
  terminal.press("H");
  await terminal.waitFor("❯");
  const samples: number[] = [];
  for (const [index, letter] of [...RARE].entries())
    samples.push(
      await timed(() => Promise.all([terminal.press(letter), terminal.waitFor(`Search: ${RARE.slice(0, index + 1)}`)])),
    );
  await terminal.hangUp();
  return Math.max(...samples);
}

const ratio = (what: string, own: number, name: string, other: number, most: number): Row => ({
  what,
  figure: `${(own / other).toFixed(2)}× (${ms(own)}; ${name}: ${ms(other)})`,
  target: `≤ ${most}×`,
  met: own / other <= most,
});

const under = (what: string, figure: number, unit: string, most: number): Row => ({
  what,
  figure: `${figure.toFixed(0)} ${unit}`,
  target: `< ${most} ${unit}`,
  met: figure < most,
});

export default (async (scratch) => {
  if (!existsSync(CCUSAGE)) await step("npm", ["install", "--prefix", CCUSAGE, ...QUIETLY, "ccusage@20.0.24"]);
  const small = measure(scratch, 500, 3);
  const ccusage = medianOf(7, () => time(scratch, [join(CCUSAGE, "node_modules/.bin/ccusage"), "daily", "--offline"]));
  const grep = medianOf(7, () => time(scratch, ["grep", "-rlF", "Ölgemälde", ".claude", ".codex"]));
  const rows = [
    ratio("usage, 500 MB: the first", small.first, "ccusage", ccusage, 8),
    under("usage, 500 MB: memory of the first", small.memory, "MB", 300),
    ratio("usage, 500 MB: a later one", small.later, "ccusage", ccusage, 0.5),
    ratio("history, 500 MB: a search", small.search, "grep", grep, 1),
    under("history, 500 MB: the slowest key in H", await slowestKey(scratch), "ms", 50),
  ];
  if (!process.env.FLEET_BENCH_LARGE) return rows;
  const large = await inFreshHome(async (home) => measure(home, 5000, 1));
  return [
    ...rows,
    ...["first", "later", "search"].map((what) => ratio(`5 GB: ${what}`, large[what], "500 MB", small[what], 10)),
    under("5 GB: memory of the first", large.memory, "MB", 500),
  ];
}) satisfies Measurement;
