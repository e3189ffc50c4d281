import type { LimitWindow } from "@fleet/protocol";
import { NEARLY_FULL_PERCENT } from "@fleet/protocol/internal";
import type { SessionRecord } from "@fleet/state";
import { accountOf } from "../store/view.js";

/** Tells once for each account and window that it is nearly used up, however many sessions report it. */
export class NearLimits {
  /** When each window that has been told of resets. */
  readonly #told = new Map<string, number>();

  /** What the sessions report already has been told by an earlier observer. */
  constructor(sessions: Iterable<SessionRecord>) {
    for (const session of sessions) this.newlyNear(session, Date.now());
  }

  newlyNear(session: SessionRecord, now: number): LimitWindow[] {
    return (session.limits?.windows ?? []).filter(({ name, usedPercent, resetsAt }) => {
      const key = `${session.host} ${accountOf(session)} ${name}`;
      const isNear = usedPercent >= NEARLY_FULL_PERCENT && (resetsAt ?? now) >= now;
      if (!isNear && resetsAt === null) this.#told.delete(key);
      if (!isNear || (this.#told.get(key) ?? 0) > now) return false;
      this.#told.set(key, resetsAt ?? Number.POSITIVE_INFINITY);
      return true;
    });
  }
}
