// What the observer costs while nothing happens.
import { strictEqual } from "node:assert/strict";
import { setTimeout as pause } from "node:timers/promises";
import { installHookScript } from "../support/hooks.js";
import { startObserver } from "../support/observer.js";
import { idleSessions } from "./idle-sessions.js";
import type { Measurement } from "./measurement.js";
import { cpuPercent, residentMegabytes } from "./usage.js";

export default (async (scratch) => {
  installHookScript(scratch);
  scratch.write(".config/claude-code-fleet/notify.json", '{"enabled":false}');
  const observer = await startObserver(scratch);
  await idleSessions(scratch, 100);
  // The burst's aftermath is not idleness: transcripts are followed for a while, and V8 then shrinks its heap.
  await pause(40_000);
  // Long enough to take in the work that is done once a minute.
  const cpu = await cpuPercent(observer.pid, 60);
  const memory = residentMegabytes(observer.pid);
  strictEqual((await observer.list()).filter(({ state }) => state === "idle").length, 100);
  return [
    {
      what: "observer, 100 idle sessions: CPU",
      figure: `${cpu.toFixed(2)}% of a core`,
      target: "< 0.5%",
      met: cpu < 0.5,
    },
    {
      what: "observer, 100 idle sessions: memory",
      figure: `${memory.toFixed(0)} MB`,
      target: "< 80 MB",
      met: memory < 80,
    },
  ];
}) satisfies Measurement;
