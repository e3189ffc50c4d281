import type { JournalEntry } from "@fleet/protocol";
import { ANY_PROGRAM } from "@fleet/protocol/internal";
import { endSession } from "./lifecycle.js";
import { type SessionRecord, sessionKey } from "./record.js";

/**
 * The first agent process under `fleet exec` takes that command's row, and its name. The row then remembers the
 * process, so that the name goes to its later sessions and not to the agents that it starts.
 */
export function claimRow(
  sessions: ReadonlyMap<string, SessionRecord>,
  session: SessionRecord,
  entry: JournalEntry,
): SessionRecord | undefined {
  const id = entry.env?.FLEET_SESSION_ID;
  const row =
    id && session.tool !== ANY_PROGRAM ? sessions.get(sessionKey({ tool: ANY_PROGRAM, session_id: id })) : undefined;
  if (!row || row.end?.cause === "exited" || row.end?.cause === "crash") return undefined;
  if (!row.end || row.process?.pid === session.process?.pid) session.title ??= row.title;
  if (row.end) return undefined;
  const claimed = { ...row, process: session.process };
  endSession(claimed, entry.timestamp, "replaced");
  // Clear `inferred`, so that the command's later exit is not taken as a correction of the turn's end.
  return { ...claimed, inferred: false };
}
