import { reportOn } from "@fleet/journal";
import { TERMINAL_VARIABLES } from "@fleet/protocol/internal";
import { sameProcess } from "@fleet/state";
import { type EvidenceContext, liveSessions, type Source } from "./context.js";

const withoutTerminal = (env: Record<string, string>): Record<string, string> =>
  Object.fromEntries(Object.entries(env).filter(([name]) => !TERMINAL_VARIABLES.some((known) => known === name)));

/** Gives a session that runs in the background the terminal of the process that is attached to it. */
export function viewers(context: EvidenceContext): Source {
  return {
    name: "attached terminals",
    check(tick) {
      if (tick === undefined) return;
      const attached = context.table.scan().viewers();
      for (const session of liveSessions(context)) {
        if (attached.length === 0 && !session.viewer) continue;
        const viewer = attached.findLast(
          ({ adapter, shows }) => adapter.name === session.tool && session.sessionId.startsWith(shows),
        );
        if (viewer ? sameProcess(session.viewer, viewer) : !session.viewer) continue;
        const facts = viewer
          ? { viewer: { pid: viewer.pid, start: viewer.start }, env: { ...session.env, ...viewer.env } }
          : { viewer: null, env: withoutTerminal(session.env) };
        context.record([reportOn(session, "process", { event: "SessionInfo", ...facts })]);
      }
    },
  };
}
