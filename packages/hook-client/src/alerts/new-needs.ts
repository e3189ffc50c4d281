import { type JournalEntry, oneLine } from "@fleet/protocol";
import { type Folded, foldIn, newNeeds, type OpenNeed, openNeeds, projectName, type SessionRecord } from "@fleet/state";
import { FRESH_MS, type Need } from "./compose.js";

/** What an alert says of a need. `name` is what it calls a session that has no title. */
export function describeNeed(session: SessionRecord, { reason, text }: OpenNeed, name?: string): Need {
  const { id, tool, branch, cwd, title, host } = session;
  const project = projectName(session);
  const place = branch ? `${project}:${branch}` : project;
  const titled = title && !host && `${oneLine(place, 45)} (${oneLine(title, 32)})`;
  return { name: titled || (name ?? place), reason, text, session: id, tool, project, branch, cwd };
}

export interface RaisedNeed {
  session: SessionRecord;
  key: string;
  need: Need;
}

/** Folds newly collected entries in, and returns the needs that they have raised and left open. */
export function needsRaisedBy(folded: Folded, entries: readonly JournalEntry[]): RaisedNeed[] {
  const raised = new Set<string>();
  for (const entry of entries) {
    const changes = foldIn(folded, entry);
    if (entry.at - entry.timestamp > FRESH_MS) continue;
    for (const change of changes) for (const { key } of newNeeds(change)) raised.add(`${key} ${change.after.id}`);
  }
  return [...folded.records.values()].flatMap((session) => {
    // With neither a terminal nor an observer nobody can answer, and the agent refuses the request at once.
    if (session.muted || (session.headless && session.requests.length > 0)) return [];
    // A hook that is installed twice gives one request two ids, and the second alert would say nothing new.
    const distinct = openNeeds(session).filter(
      ({ text }, index, all) => all.findIndex((need) => need.text === text) === index,
    );
    const open = distinct.filter(({ key }) => raised.has(`${key} ${session.id}`));
    return open.map((need) => ({ session, key: need.key, need: describeNeed(session, need) }));
  });
}
