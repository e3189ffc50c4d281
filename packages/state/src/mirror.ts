import type { JournalEntry, Session } from "@fleet/protocol";
import { newRecord, type SessionRecord } from "./record.js";

/** The name under which the session's machine was added. The rest of `host` names that machine's own hosts. */
export const linkOf = ({ host }: SessionRecord): string => host?.split("/")[0] ?? "";

/** As much of a record as alerts and names need. All else is read from the mirror itself. */
function recordOf(entry: JournalEntry, mirror: Session, before: SessionRecord | undefined): SessionRecord {
  const { state, reason, since, turnStartedAt, lastMessage: message } = mirror;
  const isOver = (state === "idle" || state === "failed") && turnStartedAt !== null;
  const turn = {
    id: null,
    prompt: null,
    startedAt: turnStartedAt ?? since,
    endedAt: since,
    outcome: reason,
    message,
    calls: [],
    callCount: 0,
  };
  const request = { detail: null, cwd: null, via: entry.via, agentId: null, call: null };
  const flags = { hidesPrompt: null, inferred: false, outlastsTurn: false };
  const isAsBefore = before?.state === state && before.reason === reason && before.since === since;
  const isSameTurn = before?.mirror?.turnStartedAt === turnStartedAt;
  return {
    ...newRecord(entry),
    mirror,
    title: mirror.name,
    project: mirror.name,
    cwd: mirror.cwd,
    updatedAt: mirror.updatedAt,
    turnCount: (before?.turnCount ?? 0) + Number(!isSameTurn),
    // Keep the turns of an offline session, so that a run that finished and exited still alerts.
    turns: isOver ? [turn] : state === "offline" ? (before?.turns ?? []) : [],
    requests: mirror.requests.map(({ id, kind, summary, since, sent }) => ({
      ...request,
      ...flags,
      id,
      firstId: id,
      kind,
      summary,
      since,
      sent,
    })),
    end: state === "offline" || (mirror.ended && reason !== "crash") ? { at: since, cause: "exited" } : null,
    error: mirror.activity,
    seen: mirror.seen,
    muted: mirror.muted,
    state,
    reason,
    since,
    evidence: isAsBefore ? before.evidence : [{ state, reason, event: entry.event, via: "link", at: since }],
  };
}

/**
 * A mirrored session is copied whole from the other machine's observer. Only the link may change its row, since the
 * user can answer its requests.
 */
export function mirrored(before: SessionRecord | undefined, entry: JournalEntry): SessionRecord[] {
  if (entry.via !== "link") return [];
  if (entry.mirror) return [recordOf(entry, entry.mirror, before)];
  const at = entry.timestamp;
  return before
    ? [{ ...before, requests: [], turns: [], state: "offline", since: at, end: { at, cause: "replaced" } }]
    : [];
}
