import { bootTime, reportOn, tmuxServerOf } from "@fleet/journal";
import { isAtRest, type SessionRecord } from "@fleet/state";
import { isElsewhere, pidExists } from "@fleet/system";
import { type EvidenceContext, liveSessions, type Source } from "./context.js";

/** Detecting a zombie or a reused pid is costly, so an idle or failed session is checked only this often. */
const TICKS_PER_FULL_CHECK = 30;

/** A tmux server that is killed closes its panes, and then stays until its clients have gone. */
function hasServerGone(processes: EvidenceContext["processes"], pid: number): boolean {
  if (!processes.read(pid)) return !processes.isUnknown(pid);
  const files = processes.openFiles(pid);
  return files.length > 0 && !files.some((path) => path.endsWith("/ptmx"));
}

export function exits(context: EvidenceContext): Source {
  const checked = new WeakSet<SessionRecord>();
  return {
    name: "process exits",
    check(tick) {
      if (tick === undefined) return;
      for (const session of liveSessions(context))
        if (session.process && isElsewhere(session.process))
          context.record([
            reportOn(session, "process", { event: "SessionInfo", process: { ...session.process, start: "elsewhere" } }),
          ]);
      const doubtful = [...liveSessions(context)].filter((session) => {
        if (!session.process) return false;
        const isDue = !isAtRest(session) || !checked.has(session) || tick % TICKS_PER_FULL_CHECK === 0;
        return isDue || !pidExists(session.process.pid);
      });
      const ended = context.processes.endedOf(doubtful.flatMap(({ process }) => process ?? []));
      for (const session of doubtful) checked.add(session);
      const gone = doubtful.filter(({ process }) => process && ended.has(process));
      // At the first pass the process may have been gone for days, so date its exit just after its last event.
      const timeOf = (session: SessionRecord): number => (tick === 0 ? session.updatedAt + 1 : Date.now());
      function isLost({ updatedAt, env }: SessionRecord): boolean {
        const server = tmuxServerOf(env);
        return (
          (server !== undefined && hasServerGone(context.processes, server)) || (tick === 0 && updatedAt < bootTime())
        );
      }
      context.record(
        gone.map((session) =>
          reportOn(session, "process", {
            event: "ProcessExit",
            ppid: session.process?.pid,
            timestamp: timeOf(session),
            lost: isLost(session) || undefined,
          }),
        ),
      );
    },
  };
}
