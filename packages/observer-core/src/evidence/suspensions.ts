import { reportOn } from "@fleet/journal";
import { isAtRest } from "@fleet/state";
import { type EvidenceContext, liveSessions, type Source } from "./context.js";

const ID_PREFIX = "suspended-";
const SUSPENDED = "Suspended. Run fg in its terminal";

/** An agent that Ctrl-Z has stopped in mid-turn waits for the user. A daemon's session goes on without its terminal. */
export function suspensions(context: EvidenceContext): Source {
  return {
    name: "suspended agents",
    check(tick) {
      if (tick === undefined) return;
      const busy = [...liveSessions(context)].filter((session) => !isAtRest(session) && !session.inDaemon);
      const processes = context.processes.readAll(busy.flatMap(({ process }) => process?.pid ?? []));
      for (const session of busy) {
        const isStopped = processes.get(session.process?.pid ?? 0)?.isStopped;
        const open = session.requests.find(({ id }) => id.startsWith(ID_PREFIX));
        if (open && isStopped === false)
          context.record([reportOn(session, "process", { event: "RequestResolved", request_id: open.id })]);
        if (!isStopped || session.requests.length > 0) continue;
        const request = { request_id: ID_PREFIX + Date.now(), request_kind: "input", summary: SUSPENDED };
        context.record([reportOn(session, "process", { event: "Request", ...request, outlasts_call: true })]);
      }
    },
  };
}
