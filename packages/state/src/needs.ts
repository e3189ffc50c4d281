import type { Reason } from "@fleet/protocol";
import type { Change } from "./fold.js";
import type { SessionRecord } from "./record.js";

/** One thing that a session wants of the user. Its key stays the same for as long as it is the same need. */
export interface OpenNeed {
  key: string;
  reason: Reason;
  text: string | null;
}

export function openNeeds(session: SessionRecord): OpenNeed[] {
  if (session.requests.length > 0) {
    return session.requests.map(({ firstId, kind, summary }) => ({ key: firstId, reason: kind, text: summary }));
  }
  const turn = session.turns.at(-1);
  if (!turn?.outcome || session.seen) return [];
  // This includes an offline session: a run that finished and exited still alerts.
  const text = turn.outcome === "done" ? (session.unanswered ?? turn.message) : session.error;
  return [{ key: `turn ${session.turnCount}`, reason: turn.outcome, text }];
}

/** The needs that a change brought about. */
export function newNeeds({ before, after }: Change): OpenNeed[] {
  const needs = openNeeds(after);
  if (needs.length === 0 || !before) return needs;
  // A subagent's request can hide an unseen finished turn. That turn is not a new need when it shows again.
  const old = [...openNeeds(before), ...openNeeds({ ...before, requests: [] })];
  return needs.filter(({ key }) => !old.some((need) => need.key === key));
}
