import { isTurnOpen, type Step } from "./record.js";
import { inferRequest } from "./requests.js";
import { endAllWork, openTurn } from "./turn-log.js";

// A Status event says what evidence showed at its timestamp. It changes only what is older than that.

const working: Step = (session, { timestamp: at }) => {
  session.requests = session.requests.filter((request) => request.since >= at);
  if (isTurnOpen(session) || session.subagents.length > 0 || at <= Math.max(session.turnEdgeAt, session.busyAt)) return;
  openTurn(session, at, null);
  Object.assign(session, { inferred: true, hooked: false });
};

const idle: Step = (session, { timestamp: at }) => {
  if (at <= session.busyAt) return;
  if (!isTurnOpen(session)) return endAllWork(session, at, session.outcome);
  const { inferred, outcome, hasStopped, hooked, reportsStarts, turns } = session;
  const { callCount, message } = turns.at(-1) ?? {};
  // If hooks reported the turn's start but no end, the turn was interrupted: a normal end would have fired a hook.
  endAllWork(session, at, inferred || hasStopped || (!hooked && message) ? "done" : "interrupted");
  session.inferred = true;
  // Only the status showed this activity, with no prompt, call or message. It was not a turn, but perhaps a compaction.
  if (inferred && reportsStarts && callCount === 0 && !message) {
    const [turnEdgeAt, lastMessage] = [turns.at(-2)?.endedAt ?? 0, turns.at(-2)?.message ?? null];
    Object.assign(session, {
      turns: turns.slice(0, -1),
      outcome,
      turnEdgeAt,
      lastMessage,
      seen: true,
      inferred: false,
    });
  }
};

export const statusShown: Step = (session, entry) => {
  if (session.end) return;
  if (session.outcome === "found") session.outcome = "new";
  if (entry.timestamp > session.busyAt) session.background = entry.background ?? session.background;
  if (entry.status === "working") working(session, entry);
  else if (entry.status === "idle") idle(session, entry);
  else if (entry.status === "waiting") inferRequest(session, entry, entry.request_kind ?? "input");
};
