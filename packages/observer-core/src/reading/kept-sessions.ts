import { findKeptSessions, type KeptSession, knownAccounts, titleOf } from "@fleet/conversations";
import { JournalEntry } from "@fleet/protocol";
import { newRecord, type SessionRecord } from "@fleet/state";
import { projectOf } from "@fleet/system";
import type { SessionStore } from "../store/session-store.js";
import type { Sources } from "../store/sources.js";

function recordOf(kept: KeptSession): SessionRecord {
  const { tool, session: session_id, updatedAt: at, cwd = null, branch = null, env, transcriptPath = null } = kept;
  const entry = JournalEntry.parse({ v: 1, seq: 1, at, timestamp: at, tool, session_id, event: "SessionInfo" });
  const project = cwd && projectOf(cwd).project;
  // `hooked` makes its own variables count, and not those of the observer.
  return {
    ...newRecord(entry),
    cwd,
    project,
    branch,
    env,
    transcriptPath,
    agentTitle: titleOf(kept) ?? null,
    hooked: true,
  };
}

/** The sessions that only their agents still know, by the start of an id. `tool` is empty for any agent. */
export async function keptRecords(
  { paths, place, adapters }: Sources,
  store: SessionStore,
  tool: string,
  start: string,
): Promise<SessionRecord[]> {
  if (!/^[\w-]+$/.test(start)) return [];
  const wanted = adapters.filter(({ name }) => name === (tool || name));
  const accounts = knownAccounts(paths, place, wanted, [...store.records.values()]);
  return (await findKeptSessions(place.home, accounts, start)).map(recordOf);
}
