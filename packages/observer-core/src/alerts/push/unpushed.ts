import type { Need } from "@fleet/hook-client/internal";
import type { SessionRecord } from "@fleet/state";
import type { SessionStore } from "../../store/session-store.js";
import { findNeed, GRACE_MS } from "../find-need.js";

/** The needs that may yet be pushed. */
export class Unpushed {
  readonly #waiting = new Map<string, { id: string; key: string; since: number; openIn?: SessionRecord }>();
  readonly #store: SessionStore;
  readonly #after: () => number;

  /** `after`: how long a need may go unanswered outside away mode; 0 for ever. */
  constructor(store: SessionStore, after: () => number) {
    this.#store = store;
    this.#after = after;
    // Take over the open requests that were not yet due when the previous observer ended.
    for (const { id, requests } of store.records.values()) {
      for (const { firstId, since } of requests) if (since + after() > Date.now()) this.add(id, firstId, since);
    }
  }

  add(id: string, key: string, since: number): void {
    this.#waiting.set(`${key} ${id}`, { id, key, since });
  }

  /** The needs to push now. In away mode that is all of them; otherwise only long-unanswered requests and failures. */
  takeDue(now: number, isAway: boolean): Need[] {
    if (this.#waiting.size === 0) return [];
    const delay = isAway ? GRACE_MS : this.#after() || Number.POSITIVE_INFINITY;
    const due: Need[] = [];
    for (const [name, waiting] of this.#waiting) {
      const isEarly = now - waiting.since < delay;
      // A record is replaced whenever it changes, so most ticks look nothing up.
      const record = this.#store.records.get(waiting.id);
      if (isEarly && record && record === waiting.openIn) continue;
      const need = findNeed(this.#store, waiting.id, waiting.key);
      waiting.openIn = record;
      if (need && isEarly) continue;
      this.#waiting.delete(name);
      if (need && (isAway || need.reason !== "done")) due.push(need);
    }
    return due;
  }
}
