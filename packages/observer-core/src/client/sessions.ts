import type { Session, SessionDetail } from "@fleet/protocol";
import { ANSWER_MS } from "@fleet/protocol/internal";
import type { Sources } from "../store/sources.js";
import { connectToObserver } from "./connection.js";

export interface SessionSource {
  sessions: Session[];
  isObserved: boolean;
  detail(id: string): Promise<SessionDetail | undefined>;
}

/** Reads from the observer if one answers, and from fleet's files otherwise. It never starts one. */
export async function withSessions<T>(sources: Sources, use: (source: SessionSource) => T | Promise<T>): Promise<T> {
  const connection = await connectToObserver(sources.paths);
  try {
    const sessions = await connection?.call("list", {}, ANSWER_MS).catch(() => undefined);
    if (connection && sessions)
      return await use({ sessions, isObserved: true, detail: (session) => connection.call("show", { session }) });
    const { readSessions } = await import("./read-files.js");
    const reading = await readSessions(sources);
    return await use({ sessions: reading.sessions, isObserved: false, detail: reading.detailWithEffects });
  } finally {
    connection?.close();
  }
}
