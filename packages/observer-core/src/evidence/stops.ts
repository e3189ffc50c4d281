import { reportOn, StopCheck } from "@fleet/journal";
import type { SessionRecord } from "@fleet/state";
import { adapterOf, type EvidenceContext, liveSessions, type Source } from "./context.js";

/** Most stops are confirmed at once, so a new one is looked at more often than once a tick. */
const [NEW_MS, LOOK_MS] = [1000, 50];

/** Ends each turn whose stop the agent has not taken back. */
export function stops(context: EvidenceContext): Source {
  const checks = new Map<string, StopCheck>();

  function checkOf(session: SessionRecord): StopCheck | undefined {
    const { sessionId, hookParent, transcriptPath, turnEdgeAt: stoppedAt } = session;
    const place = { home: context.place.home, env: { ...context.place.env, ...session.env } };
    const adapter = adapterOf(context, session);
    return (
      adapter && new StopCheck(adapter, context.processes, { sessionId, place, hookParent, transcriptPath, stoppedAt })
    );
  }

  return {
    name: "stops",
    maxAge: 100,
    check(tick) {
      const stopped = [...liveSessions(context)].filter(({ isStopUnconfirmed }) => isStopUnconfirmed);
      const keyOf = ({ id, turnEdgeAt }: SessionRecord): string => `${id} ${turnEdgeAt}`;
      for (const key of checks.keys()) if (!stopped.some((session) => keyOf(session) === key)) checks.delete(key);
      for (const session of stopped) {
        const key = keyOf(session);
        const check = checks.get(key) ?? checkOf(session);
        if (check) checks.set(key, check);
        const left = check ? check.timeLeft() : 0;
        if (left === undefined) {
          if (Date.now() - session.turnEdgeAt < NEW_MS) context.wake?.(LOOK_MS);
        } else if (left > 0 && context.wake) context.wake(left);
        else {
          // At the first pass the turn may have been over for days.
          const timestamp = tick === 0 ? session.turnEdgeAt : Date.now();
          context.record([reportOn(session, "process", { event: "StopConfirmed", timestamp })]);
        }
      }
    },
  };
}
