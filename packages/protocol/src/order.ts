import type { Session } from "./session.js";

export const GROUPS = ["needs", "done", "working", "idle", "found", "offline"] as const;
export type Group = (typeof GROUPS)[number];

export function groupOf({ state, reason, seen }: Pick<Session, "state" | "reason" | "seen">): Group {
  if (state === "waiting" || (state === "failed" && !seen)) return "needs";
  if (state === "active" || state === "thinking") return "working";
  if (state === "offline") return "offline";
  if (reason === "found") return "found";
  return seen ? "idle" : "done";
}

/** Release 0.1, which may be at the other end of a link, doesn't set `ended`. */
export const hasEnded = ({ state, reason, ended }: Pick<Session, "state" | "reason" | "ended">): boolean =>
  ended ?? (state === "offline" || reason === "crash");

// Working sessions go by the start of their turn, so that rows don't swap places on every tool call.
function rank(session: Session, group: Group): number {
  if (group === "working") return session.turnStartedAt ?? session.since;
  return group === "needs" || group === "done" ? session.since : -session.since;
}

/** Moves each session that another has started to just below that one, if both are in one group. */
function underParents<T extends Session>(sorted: T[]): T[] {
  if (!sorted.some(({ parent }) => parent)) return sorted;
  const byId = new Map(sorted.map((session) => [session.id, session]));
  const children = new Map<T | undefined, T[]>();
  for (const session of sorted) {
    const parent = byId.get(session.parent ?? "");
    const above = parent && groupOf(parent) === groupOf(session) ? parent : undefined;
    if (!children.get(above)?.push(session)) children.set(above, [session]);
  }
  const below = (above?: T): T[] => (children.get(above) ?? []).flatMap((session) => [session, ...below(session)]);
  // Sessions that name each other as parents would otherwise be left out.
  return [...new Set([...below(), ...sorted])];
}

/** By group; within one, the longest wait first, or by name. */
export function sortSessions<T extends Session>(sessions: Iterable<T>, by: "time" | "name" = "time"): T[] {
  const rows = [...sessions].map((session) => {
    const group = groupOf(session);
    return { session, place: GROUPS.indexOf(group), rank: by === "time" ? rank(session, group) : 0 };
  });
  rows.sort((a, b) => a.place - b.place || a.rank - b.rank || (a.session.name < b.session.name ? -1 : 1));
  return underParents(rows.map((row) => row.session));
}
