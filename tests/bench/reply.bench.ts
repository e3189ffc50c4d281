// From Enter in the dashboard's editor to the model's receiving the reply, with each real agent on a plain pty.
import { isolatedRounds } from "./isolated-rounds.js";
import { type Measurement, median, ms } from "./measurement.js";

const TARGET_MS = 300;

export default (async (scratch) => {
  const rounds: Record<string, number[]> = await isolatedRounds(scratch, "reply-rounds.ts");
  return Object.entries(rounds).map(([name, times]) => ({
    what: `Enter to the model, ${name}`,
    figure: `${ms(median(times))} (slowest of ${times.length}: ${ms(Math.max(...times))})`,
    target: `< ${TARGET_MS} ms`,
    met: median(times) < TARGET_MS,
  }));
}) satisfies Measurement;
