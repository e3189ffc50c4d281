import { groupOf, oneLine, type Session, type SessionDetail, sortSessions } from "@fleet/protocol";
import { hasEnded } from "@fleet/protocol/internal";
import { type FleetPaths, fleetPaths, systemProcesses } from "@fleet/system";
import { type Arrival, focus, type Reach, type Variables } from "@fleet/terminals";
import type { Connection } from "./connection.js";
import { remoteAttach } from "./remote-attach.js";

export interface Jump {
  reached: Reach;
  /** One sentence: how far it got, and the remedy if not all the way. */
  message: string;
}

export type HandOver = (attach: () => Promise<void>) => Promise<void>;

/** A process's start is known to within a second. */
const START_SLACK_MS = 2000;
/**
 * Only a process younger than this is judged by its start time, which a clock change can skew. The observer has already
 * checked an older one exactly.
 */
const UNCHECKED_MS = 60_000;

/** The observer learns of an exit a moment late, and by then the pid may be another process's. */
function isGone(session: Session): boolean {
  const { pid, host, updatedAt } = session;
  if (hasEnded(session)) return true;
  if (pid === null || host !== null) return false;
  const startedAt = systemProcesses.read(pid)?.startedAt;
  if (startedAt === undefined) return !systemProcesses.isUnknown(pid);
  return startedAt > Math.max(updatedAt + START_SLACK_MS, Date.now() - UNCHECKED_MS);
}

function describe(name: string, { reached, remedy }: Arrival): string {
  const outcome = {
    pane: remedy ? `Selected the pane of ${name}` : `Jumped to ${name}`,
    window: `Reached the window of ${name}`,
    app: `Reached only the app of ${name}`,
    nowhere: `Can't jump to ${name}`,
  }[reached];
  return oneLine(remedy ? `${outcome}: ${remedy}.` : `${outcome}.`, 300);
}

/** For a session that waits, this also lets go of a hook that away mode holds. */
const markSeen = (connection: Connection, { id, seen, state }: Session): Promise<null> | null =>
  seen && state !== "waiting" ? null : connection.call("mark", { session: id, as: "Seen" });

async function approach(session: SessionDetail, paths: FleetPaths): Promise<Arrival> {
  if (isGone(session)) return { reached: "nowhere", remedy: "it has ended" };
  if (session.host === null) return focus(session);
  const attach = remoteAttach(paths, session);
  return typeof attach === "string" ? { reached: "nowhere", remedy: attach } : { reached: "pane", attach };
}

/** Takes the user to a session. Where that means attaching in this terminal, it happens inside `handOver`. */
export async function jumpTo(
  connection: Connection,
  sessionId: string,
  handOver: HandOver = (attach) => attach(),
  paths: FleetPaths = fleetPaths(),
): Promise<Jump> {
  const session = await connection.call("show", { session: sessionId });
  const arrival = await approach(session, paths);
  if (arrival.reached !== "nowhere") await markSeen(connection, session);
  if (arrival.attach) await handOver(arrival.attach);
  return { reached: arrival.reached, message: describe(session.name, arrival) };
}

async function waitingLine(connection: Connection): Promise<SessionDetail[]> {
  const sessions = sortSessions(await connection.call("list", {}));
  const due = sessions.filter((session) => ["needs", "done"].includes(groupOf(session)));
  return Promise.all(due.map(({ id }) => connection.call("show", { session: id })));
}

/**
 * Jumps to the session that has needed the user longest, or to the next one if the caller is already at such a session
 * (see `isAt`). An unreachable session is skipped, so that it doesn't block the rest. `reached` is undefined when there
 * is nowhere to go.
 */
export async function jumpToNext(
  connection: Connection,
  isAt: (env: Variables) => boolean,
  paths: FleetPaths = fleetPaths(),
): Promise<Partial<Jump> & { message: string }> {
  const line = await waitingLine(connection);
  const position = line.findIndex((session) => session.host === null && !isGone(session) && isAt(session.env));
  const here = line[position];
  if (here) await markSeen(connection, here);
  let failure: Jump | undefined;
  for (const { id } of here ? [...line.slice(position + 1), ...line.slice(0, position)] : line) {
    const jump = await jumpTo(connection, id, undefined, paths);
    if (jump.reached !== "nowhere") return jump;
    failure ??= jump;
  }
  return failure ?? { message: here ? "Nothing else needs you." : "Nothing needs you." };
}
