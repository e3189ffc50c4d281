// What the observer costs while nothing happens.
import { idleObserver } from "./idle-sessions.js";
import type { Measurement } from "./measurement.js";
import { cpuPercent } from "./usage.js";

export default (async (scratch) => {
  const { cpu, memory } = await idleObserver(scratch, cpuPercent);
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
