import { profileIn, reportOn } from "@fleet/journal";
import type { EventInput } from "@fleet/protocol";
import { foundSessionId, sameProcess } from "@fleet/state";
import { commitOf, findCheckout, projectOf } from "@fleet/system";
import type { EvidenceContext, Source } from "./context.js";
import type { AgentProcess } from "./process-table.js";

/** How long a new agent process has to report itself before it is listed as found. */
const INTRODUCTION_MS = 1500;

/** What ties a session to a process: liveness, terminal and profile. */
export const processFacts = ({
  pid,
  start,
  env,
  adapter,
}: Pick<AgentProcess, "pid" | "start" | "env" | "adapter">): Partial<EventInput> => ({
  process: { pid, start },
  env,
  fleet_model_name: profileIn(env, adapter.name),
});

export function folderFacts(cwd: string | null | undefined): Partial<EventInput> {
  const checkout = cwd ? findCheckout(cwd) : undefined;
  return cwd ? { cwd, ...projectOf(cwd), commit: checkout && commitOf(checkout) } : {};
}

/** Gives a row to each agent that runs without having reported. */
export function foundAgents(context: EvidenceContext): Source {
  const accountedFor = new WeakSet<AgentProcess>();
  return {
    name: "running agents",
    check() {
      const strangers = context.table
        .scan()
        .agents()
        .filter((agent) => !accountedFor.has(agent));
      for (const agent of strangers) {
        const timeLeft = agent.startedAt + context.processes.startPrecision / 2 + INTRODUCTION_MS - Date.now();
        if (timeLeft > 0) {
          context.wake?.(timeLeft);
          continue;
        }
        const isKnown = [...context.store.records.values()].some((session) =>
          [session, ...session.otherProcesses].some(({ process }) => sameProcess(process, agent)),
        );
        const isNew = !isKnown && context.processes.isAlive(agent);
        const cwd = isNew ? context.processes.folderOf(agent.pid) : undefined;
        accountedFor.add(agent);
        if (!isNew) continue;
        const session = { tool: agent.adapter.name, sessionId: foundSessionId(agent.pid) };
        const facts = {
          ...processFacts(agent),
          ...folderFacts(cwd),
          timestamp: Math.floor(agent.startedAt),
        };
        context.record([reportOn(session, "process", { event: "Found", ...facts })]);
      }
    },
  };
}
