import type { Press } from "./keys.js";

// A terminal sends a held key as one press, a delay, and then more presses, and never says when it is let go.

/** Keyboards can be set to wait two seconds before the first repeat. */
const LONGEST_DELAY_MS = 2200;
const REPEAT_MS = 120;

export const MAY_BE_HELD = "That key may be held down. Press another key or wait two seconds, then press it again.";

/** Shift and Ctrl may come and go while a key stays down. */
const physical = (key: string): string => key.replace(/^ctrl-/, "").toLowerCase();

/** Follows every press, to tell which ones a held key could have sent. */
export class HeldKeys {
  #last = { key: "", at: 0 };
  #sinceSameKey = Number.POSITIVE_INFINITY;

  note({ key, isPasted }: Press): void {
    if (isPasted) return;
    const press = { key: physical(key), at: performance.now() };
    this.#sinceSameKey = press.key === this.#last.key ? press.at - this.#last.at : Number.POSITIVE_INFINITY;
    this.#last = press;
  }

  /** The latest press may be a key repeat, so it must not answer a request. */
  get mayBeHeld(): boolean {
    return this.#sinceSameKey < LONGEST_DELAY_MS;
  }

  /** The latest press came faster than anyone types, so it must not even scroll to the next page. */
  get isRepeating(): boolean {
    return this.#sinceSameKey < REPEAT_MS;
  }
}
