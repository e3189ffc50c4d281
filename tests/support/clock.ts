import { renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Scratch } from "./scratch.js";

/** Gives each Node that the scratch home starts a clock that the test can move, also while that Node runs. */
export function movableClock(scratch: Scratch) {
  const [file, preload] = ["clock-offset", "clock.cjs"].map((name) => join(scratch.root, name));
  const offset = `Number(require("node:fs").readFileSync(${JSON.stringify(file)}, "utf8"))`;
  const start = `Object.defineProperty(performance, "timeOrigin", { value: performance.timeOrigin + ${offset} });`;
  writeFileSync(preload, `const real = Date.now;\nDate.now = () => real() + ${offset};\n${start}\n`);
  scratch.env.NODE_OPTIONS = `--require ${JSON.stringify(preload)}`;

  function setAhead(milliseconds: number) {
    writeFileSync(`${file}.new`, String(milliseconds));
    renameSync(`${file}.new`, file);
  }
  setAhead(0);
  return { setAhead };
}
