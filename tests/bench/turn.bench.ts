// What fleet's hooks and mod add to a real Claude Code turn.
import { isolatedRounds } from "./isolated-rounds.js";
import { type Measurement, median, ms } from "./measurement.js";

const TARGET = 1.2;

export default (async (scratch) => {
  const rounds = await isolatedRounds(scratch, "turn-rounds.ts");
  const [added, bare] = [rounds.map(({ hooked, bare }) => hooked - bare), rounds.map(({ bare }) => bare)].map(median);
  return [
    {
      what: "real Claude turn of 20 tool calls: added to each",
      figure: `${ms(added)} (${((bare + added) / bare).toFixed(2)}× of ${ms(bare)} without hooks)`,
      target: `≤ ${TARGET}×`,
      met: (bare + added) / bare <= TARGET,
    },
  ];
}) satisfies Measurement;
