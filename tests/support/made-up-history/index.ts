import type { Scratch } from "../scratch.js";
import { chanceFrom, type Writer } from "./chance.js";
import { writeClaudeSession } from "./claude.js";
import { writeCodexSession } from "./codex.js";

const DAY_MS = 86_400_000;
/** One prompt has it. */
export const PLANTED = "Ölgemälde with a Straße in ΟΔΟΣ";

/** Writes so many megabytes of transcripts of the last four weeks, and returns what each agent was really billed. */
export function makeUpHistory(scratch: Pick<Scratch, "write">, megabytes: number, seed = 1) {
  const chance = chanceFrom(seed);
  const empty = () => ({ input: 0, cacheRead: 0, cacheWrite: 0, output: 0, total: 0, requests: 0 });
  const truth = { claude: empty(), codex: empty() };
  let [bytes, time] = [0, 0];
  const writer: Writer = {
    chance,
    now() {
      time += chance.between(1000, 9000);
      return new Date(time).toISOString();
    },
    bill(tool, writesCache) {
      const billed = {
        input: chance.between(1, 5000),
        cacheRead: chance.between(0, 150_000),
        cacheWrite: writesCache ? chance.between(0, 6000) : 0,
        output: chance.between(2, 2500),
      };
      for (const [field, count] of Object.entries(billed)) {
        truth[tool][field] += count;
        truth[tool].total += count;
      }
      truth[tool].requests++;
      return billed;
    },
    save(path, rows, tornLine = "") {
      const text = Buffer.from(rows.map((row) => `${JSON.stringify(row)}\n`).join("") + tornLine);
      bytes += text.length;
      scratch.write(path, text);
    },
  };
  let planted: string | undefined;
  while (bytes < megabytes * 1e6) {
    time = Date.now() - chance.between(DAY_MS, 27 * DAY_MS);
    const [cwd, turns] = [
      `/src/${["shop", "api.v2", "café"][chance.between(0, 2)]}`,
      chance.between(0, Math.min(50, megabytes)),
    ];
    if (planted && chance.oneIn(2.5)) writeCodexSession(writer, cwd, turns);
    else if (planted) writeClaudeSession(writer, cwd, turns);
    else planted = writeClaudeSession(writer, cwd, turns, `Please paint an ${PLANTED} for me`);
  }
  return { truth, planted };
}
