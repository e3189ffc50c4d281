// Runs each NAME.bench.ts in this folder, or those whose names hold an argument, and exits 1 if a target is missed.
import { readdirSync } from "node:fs";
import { availableParallelism, cpus, loadavg } from "node:os";
import { inFreshHome, type Measurement, type Row } from "./measurement.js";

const filters = process.argv.slice(2);
const names = readdirSync(new URL(".", import.meta.url)).flatMap((file) => /^(.+)\.bench\.ts$/.exec(file)?.[1] ?? []);
const chosen = names.filter((name) => filters.length === 0 || filters.some((filter) => name.includes(filter)));
if (chosen.length === 0) {
  console.error(`No measurement matches ${filters.join(", ")}. There are: ${names.join(", ")}.`);
  process.exit(2);
}

async function measure(name: string) {
  console.error(`Measuring ${name}`);
  const measurement: Measurement = (await import(`./${name}.bench.js`)).default;
  return inFreshHome(measurement);
}

const rows: Row[] = [];
// One that fails must not lose the minutes that the others took.
for (const name of chosen) {
  const failed = (error: unknown): Row[] => {
    console.error(error);
    return [{ what: name, figure: "failed", target: "", met: false }];
  };
  rows.push(...(await measure(name).catch(failed)));
}

const table = [
  ["MEASUREMENT", "FIGURE", "TARGET", "MET"],
  ...rows.map(({ what, figure, target, met }) => [what, figure, target, met ? "yes" : "NO"]),
];
const widths = table[0].map((_, column) => Math.max(...table.map((cells) => cells[column].length)));
const machine = `${availableParallelism()} × ${cpus()[0]?.model}, load ${loadavg()[0].toFixed(1)}`;
console.log(`\nNode ${process.version}, ${process.platform}, ${machine}\n`);
for (const cells of table)
  console.log(
    cells
      .map((cell, column) => cell.padEnd(widths[column]))
      .join("  ")
      .trimEnd(),
  );
process.exitCode = rows.every(({ met }) => met) ? 0 : 1;
