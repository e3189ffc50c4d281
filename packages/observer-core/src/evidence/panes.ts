import { reportOn, roleOf } from "@fleet/journal";
import type { SessionRecord } from "@fleet/state";
import { askProcesses } from "@fleet/system";
import { listPanes, type Pane, type PaneView, paneAddress, viewPanes } from "@fleet/terminals/internal";
import { adapterOf, type EvidenceContext, liveSessions, recordIfChanged, type Source } from "./context.js";

/** One look at the panes of the waiting sessions. Undefined for a pane that can't be read. */
export type PaneViews = ReadonlyMap<SessionRecord, PaneView | undefined>;

/** Windows get renamed and moved. */
const TICKS_PER_RELABEL = 60;
const ANCESTRY_LASTS_MS = 5000;

export function byServer(sessions: Iterable<SessionRecord>): Map<string, SessionRecord[]> {
  const servers = new Map<string, SessionRecord[]>();
  for (const session of sessions) {
    const socket = paneAddress(session.env)?.socket;
    if (socket)
      servers
        .set(socket, servers.get(socket) ?? [])
        .get(socket)
        ?.push(session);
  }
  return servers;
}

/** Ancestry first: variables are inherited by an editor that was started in a pane, and by all that it runs. */
function paneOf(
  context: EvidenceContext,
  session: SessionRecord,
  panes: readonly Pane[],
): Pane | "elsewhere" | undefined {
  const shownBy = session.viewer ?? session.process;
  const lineage = shownBy ? context.table.lineage(shownBy.pid) : [];
  const above = panes.find((pane) => lineage.includes(pane.pid));
  if (above) return above;
  const info = session.process && context.processes.read(session.process.pid);
  // Where `ps` has not told of every ancestor, the pane may yet be among them.
  const isTraced = !lineage.some(context.processes.isUnknown);
  if (info && isTraced && panes.length > 0 && roleOf(adapterOf(context, session), info, context.processes))
    return "elsewhere";
  return panes.find((pane) => pane.id === session.env.TMUX_PANE);
}

/** Names each session's tmux pane, with one process for a server. */
export function paneLabels(context: EvidenceContext): Source {
  const asked = new WeakSet<object>();
  return {
    name: "pane labels",
    async check(tick) {
      const isRelabelling = tick !== undefined && tick % TICKS_PER_RELABEL === 0;
      const due = [...liveSessions(context)].filter(({ env }) => env.TMUX && (isRelabelling || !asked.has(env)));
      for (const { env } of due) asked.add(env);
      for (const [socket, sessions] of byServer(due)) {
        const panes = await listPanes(socket);
        await askProcesses(context.processes, ANCESTRY_LASTS_MS, ({ lineage }) =>
          sessions.map(({ viewer, process }) => lineage((viewer ?? process)?.pid)),
        );
        for (const session of sessions) {
          const pane = paneOf(context, session, panes);
          if (!pane || (pane !== "elsewhere" && pane.label === session.terminal?.label)) continue;
          const { TMUX: _, TMUX_PANE: __, ...outside } = session.env;
          const facts =
            pane === "elsewhere"
              ? { env: outside }
              : {
                  env: { ...session.env, TMUX_PANE: pane.id },
                  terminal: { kind: "tmux", id: pane.id, label: pane.label },
                };
          recordIfChanged(context, reportOn(session, "pane", { event: "SessionInfo", ...facts }));
        }
      }
    },
  };
}

/**
 * Closes a request once its dialog was seen and is then gone in two passes in a row. So a screen that fleet can no
 * longer recognise closes nothing.
 */
export function paneDialogs(context: EvidenceContext, onViews?: (views: PaneViews) => Promise<void>): Source {
  let looksSinceSeen = new Map<string, number>();
  const sourceOf = (session: SessionRecord) => adapterOf(context, session)?.evidence?.pane;
  const isRead = (session: SessionRecord) => sourceOf(session)?.dialog ?? adapterOf(context, session)?.answers?.keys;
  return {
    name: "pane dialogs",
    async check(tick) {
      if (tick === undefined) return;
      const waiting = [...liveSessions(context)].filter(
        (session) => session.requests.length > 0 && session.terminal && isRead(session),
      );
      const views = new Map<SessionRecord, PaneView | undefined>();
      const counts = new Map<string, number>();
      for (const [socket, sessions] of byServer(waiting)) {
        const screens = await viewPanes(
          socket,
          sessions.map(({ env }) => env.TMUX_PANE ?? ""),
        );
        for (const session of sessions) {
          const screen = screens.get(session.env.TMUX_PANE ?? "");
          views.set(session, screen);
          const dialog = screen && sourceOf(session)?.dialog?.(screen);
          for (const { id } of session.requests) {
            const looks = dialog === undefined || dialog === "none" ? looksSinceSeen.get(id) : 0;
            if (looks !== undefined) counts.set(id, dialog === "none" ? looks + 1 : 0);
            if (counts.get(id) === 2)
              context.record([reportOn(session, "pane", { event: "RequestResolved", request_id: id })]);
          }
        }
      }
      looksSinceSeen = counts;
      await onViews?.(views);
    },
  };
}
