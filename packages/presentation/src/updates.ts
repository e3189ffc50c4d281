import type { Session, Update } from "@fleet/protocol";

/** What a subscriber knows of the observer's sessions. */
export interface SessionsView {
  sessions: Map<string, Session>;
  isAway: boolean;
}

/** Applies one update to the view, in place. Other types of update are ignored. */
export function applyUpdate(view: SessionsView, update: Update): void {
  if (update.type === "session") view.sessions.set(update.session.id, update.session);
  else if (update.type === "removed") view.sessions.delete(update.session);
  else if (update.type === "away") view.isAway = update.on;
  else if (update.type === "snapshot") {
    view.sessions = new Map(update.sessions.map((session) => [session.id, session]));
    view.isAway = update.away;
  }
}
