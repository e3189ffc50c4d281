import { reportOn } from "@fleet/journal";
import type { SessionRecord } from "@fleet/state";
import { readJson } from "@fleet/system";
import { viewPanes } from "@fleet/terminals/internal";
import { adapterOf, type EvidenceContext, liveSessions, type Source } from "./context.js";
import { byServer } from "./panes.js";

/** An agent may stay unreported for hours, so it is looked at only this often after it was found or a dialog closed. */
const LOOKS = 15;

/** Shows an agent that stops at a dialog before its first session, as for an untrusted folder, as waiting. */
export function startDialogs(context: EvidenceContext, readsPanes: () => boolean): Source {
  let looksLeft = new Map<string, number>();

  function look(session: SessionRecord, screen: string | undefined): void {
    const place = { home: context.place.home, env: session.env };
    const starting = { cwd: session.cwd ?? "/", place, screen };
    const summary = adapterOf(context, session)?.evidence?.startDialog?.(starting, { json: readJson });
    const [open] = session.requests;
    if (summary) looksLeft.set(session.id, LOOKS);
    if (summary === open?.summary || context.store.records.get(session.id)?.end) return;
    const via = screen === undefined ? "process" : "pane";
    if (open) context.record([reportOn(session, via, { event: "RequestResolved", request_id: open.id })]);
    if (summary)
      context.record([
        reportOn(session, via, { event: "Request", request_kind: "input", summary, outlasts_call: true }),
      ]);
  }

  return {
    name: "start dialogs",
    async check(tick) {
      if (tick === undefined) return;
      const found = [...liveSessions(context)].filter(
        (session) => session.outcome === "found" && adapterOf(context, session)?.evidence?.startDialog,
      );
      looksLeft = new Map(found.map(({ id }) => [id, (looksLeft.get(id) ?? LOOKS) - 1]));
      const due = found.filter(({ id }) => (looksLeft.get(id) ?? 0) >= 0);
      const screens = new Map<SessionRecord, string | undefined>();
      for (const [socket, sessions] of readsPanes() ? byServer(due) : []) {
        const views = await viewPanes(
          socket,
          sessions.map(({ env }) => env.TMUX_PANE ?? ""),
        );
        for (const session of sessions) screens.set(session, views.get(session.env.TMUX_PANE ?? "")?.text);
      }
      for (const session of due) look(session, screens.get(session));
    },
  };
}
