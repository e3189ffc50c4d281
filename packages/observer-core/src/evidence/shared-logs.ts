import { reportOn, Tail } from "@fleet/journal";
import { isAtRest, sessionKey } from "@fleet/state";
import { type EvidenceContext, liveSessions, recordIfChanged, type Source } from "./context.js";

/** Reads the logs that an agent keeps for all its sessions, while one of those is at work. */
export function sharedLogs(context: EvidenceContext): Source {
  const tails = new Map<string, Tail>();
  return {
    name: "shared logs",
    check() {
      for (const { tool, env } of [...liveSessions(context)].filter((session) => !isAtRest(session))) {
        const log = context.adapters.find(({ name }) => name === tool)?.evidence?.sharedLog;
        if (!log) continue;
        const path = log.file({ home: context.place.home, env });
        const tail = tails.get(path) ?? new Tail(path);
        tails.set(path, tail);
        for (const event of tail.read().flatMap((line) => log.read(line))) {
          const session = context.store.records.get(sessionKey({ tool, session_id: event.session_id ?? "" }));
          const turnStart = session?.turns.at(-1)?.startedAt ?? Number.POSITIVE_INFINITY;
          if (session && (event.timestamp ?? 0) >= turnStart)
            recordIfChanged(context, reportOn(session, "transcript", event));
        }
      }
    },
  };
}
