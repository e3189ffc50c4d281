import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CLI } from "./cli.js";
import type { Scratch } from "./scratch.js";
import { runInTerminal } from "./terminal.js";
import { until } from "./until.js";

// The timer runs only between the dashboard's own tasks, so the bytes that it counts have been acted on.
const PRELOAD = `
const { readFileSync, writeFileSync } = require("node:fs");
performance.now = () => Number(readFileSync(__dirname + "/dashboard-time", "utf8"));
let counted = 0;
setInterval(() => {
  const handled = process.stdin.bytesRead - process.stdin.readableLength;
  if (handled > counted) writeFileSync(__dirname + "/dashboard-bytes", String((counted = handled)));
}, 5).unref();
`;

/**
 * A dashboard whose time passes only when the test says so. Its rules about keys turn on fractions of a second, which
 * a busy machine can add between any two steps. An observer must be running already.
 */
export async function openTimedDashboard(scratch: Scratch) {
  const [preload, time, bytes] = ["clock.cjs", "time", "bytes"].map((name) => join(scratch.root, `dashboard-${name}`));
  let [now, pressed] = [0, 0];
  function pass(milliseconds: number) {
    now += milliseconds;
    writeFileSync(`${time}.new`, String(now));
    renameSync(`${time}.new`, time);
  }
  writeFileSync(preload, PRELOAD);
  writeFileSync(bytes, "0");
  pass(10_000);
  const terminal = await runInTerminal(scratch, [process.execPath, "--require", preload, CLI]);

  /** Resolves once the dashboard has acted on the keys. */
  async function press(keys: string) {
    terminal.press(keys);
    pressed += Buffer.byteLength(keys);
    await until("the dashboard to read its keys", () => Number(readFileSync(bytes, "utf8")) >= pressed);
  }
  return { ...terminal, pass, press };
}
