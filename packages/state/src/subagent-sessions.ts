import type { JournalEntry } from "@fleet/protocol";
import type { SessionRecord } from "./record.js";

/** Some subagents report as sessions of their own. Their events go to the session that started them, or nowhere. */
export function underParent(
  sessions: ReadonlyMap<string, SessionRecord>,
  entry: JournalEntry,
): JournalEntry | undefined {
  if (entry.agent_id !== entry.session_id) return entry;
  const parent = [...sessions.values()].find(
    ({ tool, subagents, endedSubagents }) =>
      tool === entry.tool && [...subagents, ...endedSubagents].some(({ id }) => id === entry.agent_id),
  );
  return parent && { ...entry, session_id: parent.sessionId };
}
