// From starting a hook to a subscriber's receiving its event on control.sock.
import { EventEmitter, once } from "node:events";
import { claudeInput, fireHook, installHookScript } from "../support/hooks.js";
import { startObserver } from "../support/observer.js";
import { type Measurement, median, ms, percentile } from "./measurement.js";

const CALLS = 500;
const TARGET_MS = 50;

export default (async (scratch) => {
  installHookScript(scratch);
  const arrivals = new EventEmitter();
  const connection = await (await startObserver(scratch)).open();
  await connection.subscribe(["sessions", "events"], (update) => {
    if (update.type === "event") arrivals.emit(`${update.entry.event} ${update.entry.tool_use_id}`, performance.now());
  });

  const samples: number[] = [];
  for (let call = 0; call < CALLS; call++) {
    const fields = {
      session_id: `s${call % 20}`,
      tool_name: "Bash",
      tool_input: { command: "ls" },
      tool_use_id: `t${call}`,
    };
    for (const event of ["PreToolUse", "PostToolUse"]) {
      const arrival = once(arrivals, `${event} t${call}`, { signal: AbortSignal.timeout(10_000) });
      const startedAt = performance.now();
      const [[arrivedAt]] = await Promise.all([
        arrival,
        fireHook(scratch, "claude", event, claudeInput(event, fields)),
      ]);
      samples.push(arrivedAt - startedAt);
    }
  }
  const slow = percentile(samples, 99);
  const figure = `${ms(slow)} (median ${ms(median(samples))}, ${samples.length} events)`;
  return [{ what: "hook to subscriber, 99th percentile", figure, target: `< ${TARGET_MS} ms`, met: slow < TARGET_MS }];
}) satisfies Measurement;
