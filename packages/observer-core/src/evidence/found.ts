import { isResuming } from "@fleet/adapters/internal";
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

/** The session that fleet has started this process to resume. Its id is then the launch's. */
function resumedBy({ store }: EvidenceContext, { adapter, argv, env }: AgentProcess): Partial<EventInput> | undefined {
  const { FLEET_LAUNCH_ID: id = "" } = env;
  const sessionId = id.slice(adapter.name.length + 1);
  const known = store.records.get(id);
  if (!id.startsWith(`${adapter.name}:`) || known?.end === null || !isResuming(adapter, argv, sessionId))
    return undefined;
  return { session_id: sessionId, reason: "resume", timestamp: known?.end.at };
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
        const resumed = resumedBy(context, agent);
        const session = { tool: agent.adapter.name, sessionId: resumed?.session_id ?? foundSessionId(agent.pid) };
        const facts = {
          ...processFacts(agent),
          ...folderFacts(cwd),
          reason: resumed?.reason,
          timestamp: Math.max(Math.floor(agent.startedAt), resumed?.timestamp ?? 0),
        };
        context.record([reportOn(session, "process", { event: "Found", ...facts })]);
      }
    },
  };
}
