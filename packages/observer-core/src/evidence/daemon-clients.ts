import { reportOn } from "@fleet/journal";
import { type SessionRecord, sameProcess } from "@fleet/state";
import { adapterOf, type EvidenceContext, liveSessions, type Source } from "./context.js";
import { processFacts } from "./found.js";
import type { AgentProcess } from "./process-table.js";

/** For this long after a prompt, the client that sent it is assumed to be still running. */
const PROMPT_IS_NEW_MS = 5000;
const LAUNCH_MS = 5000;
/** The first client also starts the daemon, and may stop at a dialog. */
const FIRST_LAUNCH_MS = 60_000;

/** The agents at terminals that the daemon of this session may be serving. */
export function clientsOfDaemon(context: EvidenceContext, session: SessionRecord): AgentProcess[] {
  const runOwnHooks = new Set([...liveSessions(context)].map(({ hookParent }) => hookParent));
  return context.table
    .scan(0)
    .agents()
    .filter(
      (agent) => agent.adapter.name === session.tool && !runOwnHooks.has(agent.pid) && context.processes.isAlive(agent),
    );
}

/** A client makes its first session as it starts. */
function launcherOf(
  context: EvidenceContext,
  session: SessionRecord,
  clients: AgentProcess[],
): AgentProcess | undefined {
  const createdAt = adapterOf(context, session)?.daemon?.createdAt?.(session.sessionId) ?? 0;
  const matched = [...liveSessions(context)].filter(({ inDaemon }) => inDaemon).map(({ process }) => process);
  const older = clients.filter(({ startedAt }) => startedAt <= createdAt);
  const [only, other] = older.filter(
    (client) =>
      createdAt - client.startedAt < (older.length === 1 ? FIRST_LAUNCH_MS : LAUNCH_MS) &&
      !matched.some((process) => sameProcess(process, client)),
  );
  return other ? undefined : only;
}

function uniqueClient(context: EvidenceContext, session: SessionRecord, promptedAt: number): AgentProcess | undefined {
  const clients = clientsOfDaemon(context, session).filter((client) => client.startedAt <= promptedAt);
  // The first client starts the daemon, and so is its parent. That identifies it only while it is the only client.
  const starter = context.processes.read(session.hookParent ?? 0)?.parent;
  if (clients.length === 1 && clients[0]?.pid === starter) return clients[0];
  const inFolder = clients.filter((client) => context.processes.folderOf(client.pid) === session.cwd);
  return inFolder.length === 1 ? inFolder[0] : launcherOf(context, session, inFolder);
}

/** A shared daemon's hooks name no terminal, so this matches each of its sessions to the client that shows it. */
export function daemonClients(context: EvidenceContext): Source {
  // Try once per prompt. A later try could match another client that remains after the right one has quit.
  const tried = new Map<string, number>();
  return {
    name: "daemon clients",
    maxAge: 0,
    check() {
      const unmatched = [...liveSessions(context)].filter(({ process, inDaemon }) => inDaemon && !process);
      for (const id of tried.keys()) if (!unmatched.some((session) => session.id === id)) tried.delete(id);
      for (const session of unmatched) {
        const turn = session.turns.at(-1);
        if (!turn || tried.get(session.id) === turn.startedAt) continue;
        const hasRival = [...liveSessions(context)].some(
          (other) => other !== session && other.inDaemon && other.tool === session.tool && other.cwd === session.cwd,
        );
        const isTooLate = hasRival && Date.now() - turn.startedAt > PROMPT_IS_NEW_MS;
        const client = isTooLate ? undefined : uniqueClient(context, session, turn.startedAt);
        tried.set(session.id, turn.startedAt);
        if (client)
          context.record([
            reportOn(session, "process", {
              event: "SessionInfo",
              ...processFacts(client),
              replaces: true,
              concurrent: true,
            }),
          ]);
      }
    },
  };
}
