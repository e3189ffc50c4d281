import {
  type Changes,
  type Conversation,
  type ConversationQuery,
  FleetError,
  type PatchChoice,
  type Session,
} from "@fleet/protocol";
import { workingFolder } from "../store/select.js";
import type { Sources } from "../store/sources.js";
import { type Connection, connectToObserver } from "./connection.js";

/** Longer than git may take. */
const READ_DEADLINE_MS = 60_000;

/** One session, and what can be read of it. */
export interface SessionReader {
  session: Session;
  /** The session as it is now. */
  refresh(): Promise<Session>;
  conversation(query?: ConversationQuery): Promise<Conversation>;
  changes(patches?: PatchChoice): Promise<Changes>;
}

/** Undefined if the observer doesn't answer, or is too old to know the call. */
export async function readerThrough(connection: Connection, selector: string): Promise<SessionReader | undefined> {
  const session = await connection.call("find", { selector, cwd: workingFolder() }).catch((error: FleetError) => {
    if (error.exitCode !== 1) throw error;
  });
  return session
    ? {
        session,
        refresh: () => connection.call("find", { selector: session.id }),
        conversation: (query) => connection.call("conversation", { ...query, session: session.id }, READ_DEADLINE_MS),
        changes: (patches) => connection.call("changes", { session: session.id, patches }, READ_DEADLINE_MS),
      }
    : undefined;
}

async function readerFromFiles(sources: Sources, selector: string): Promise<SessionReader> {
  const { readingsFromFiles } = await import("./read-files.js");
  let readings = await readingsFromFiles(sources);
  const session = await readings.find({ selector, cwd: workingFolder() });
  if (session.link)
    throw new FleetError(`${session.name} is on another machine, and no observer runs to reach it.`, {
      hint: "Run `fleet observer start`.",
    });
  return {
    session,
    async refresh() {
      readings = await readingsFromFiles(sources);
      return readings.find({ selector: session.id });
    },
    conversation: (query) => readings.conversation({ ...query, session: session.id }),
    changes: (patches) => readings.changes({ session: session.id, patches }),
  };
}

/** Reads the session that a selector means, even if it has ended. It uses the observer if one runs, and starts none. */
export async function withSession<T>(
  sources: Sources,
  selector: string,
  use: (reader: SessionReader) => Promise<T>,
): Promise<T> {
  const connection = await connectToObserver(sources.paths);
  try {
    return await use(
      (connection && (await readerThrough(connection, selector))) ?? (await readerFromFiles(sources, selector)),
    );
  } finally {
    connection?.close();
  }
}
