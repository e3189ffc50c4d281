// What the observer costs where it has to ask `ps`, as on macOS, and how soon it sees a crash there.
import { until } from "../support/until.js";
import { idleObserver } from "./idle-sessions.js";
import type { Measurement } from "./measurement.js";
import { cpuPercentWithChildren } from "./usage.js";

export default (async (scratch) => {
  scratch.env.FLEET_PROCESS_SOURCE = "ps";
  const { agents, cpu, count } = await idleObserver(scratch, cpuPercentWithChildren);

  let slowest = 0;
  for (const [index, agent] of agents.slice(0, 10).entries()) {
    await agent.fire("UserPromptSubmit", { prompt: "Again" });
    await until("the turn", async () => (await count("thinking")) === 1);
    const killedAt = performance.now();
    await agent.kill();
    await until("the crash", async () => (await count("failed")) > index);
    slowest = Math.max(slowest, performance.now() - killedAt);
  }
  return [
    {
      what: "with ps, 100 idle sessions: CPU of the observer and its children",
      figure: `${cpu.toFixed(2)}% of a core`,
      target: "< 1.5%",
      met: cpu < 1.5,
    },
    {
      what: "with ps: a crash is seen, slowest of 10",
      figure: `${slowest.toFixed(0)} ms`,
      target: "< 2000 ms",
      met: slowest < 2000,
    },
  ];
}) satisfies Measurement;
