const FRAME_GAP_MS = 250;
const LONGEST_GAP_MS = 1500;
/** Limits the output of a stream of updates, so that a slow link keeps up. A single change fits in the burst. */
const BYTES_PER_MS = 2.8;
const BURST_MS = 2000;
const TICK_MS = 1000;
/** A screen that hasn't changed for this long shows no times in seconds, so it can be redrawn less often. */
const STILL_MS = 10_000;
const STILL_TICK_MS = 5000;

/** Decides when the next frame that no key asked for is due. */
export class Pace {
  #changedAt = 0;
  #stirredAt = performance.now();
  /** When the bytes written so far will have been sent, at `BYTES_PER_MS`. */
  #paidAt = 0;

  /** Notes a key or an update. It may have started something timed, such as a notice, so ticks become fast again. */
  noteActivity(): void {
    this.#stirredAt = performance.now();
  }

  changed(bytes: number): void {
    const now = performance.now();
    this.#changedAt = this.#stirredAt = now;
    this.#paidAt = Math.min(Math.max(this.#paidAt, now) + bytes / BYTES_PER_MS, now + BURST_MS + LONGEST_GAP_MS);
  }

  untilUpdate(): number {
    return Math.max(0, Math.max(this.#changedAt + FRAME_GAP_MS, this.#paidAt - BURST_MS) - performance.now());
  }

  untilTick(): number {
    const step = performance.now() - this.#stirredAt > STILL_MS ? STILL_TICK_MS : TICK_MS;
    return Math.max(step - (Date.now() % step), this.#paidAt - BURST_MS - performance.now());
  }
}
