/**
 * Reads for one session at a time, so that many turns which end at once neither hold up a hook nor start as many gits.
 * A session that is already waiting keeps its one place.
 */
export class ReadQueue {
  readonly #read: (id: string) => Promise<void>;
  readonly #waiting = new Set<string>();
  #isReading = false;
  #isClosed = false;

  /** `read` must contain its own faults. */
  constructor(read: (id: string) => Promise<void>) {
    this.#read = read;
  }

  async add(id: string): Promise<void> {
    if (this.#isClosed) return;
    this.#waiting.add(id);
    if (this.#isReading) return;
    this.#isReading = true;
    for (const next of this.#waiting) {
      this.#waiting.delete(next);
      await this.#read(next);
    }
    this.#isReading = false;
  }

  close(): void {
    this.#isClosed = true;
    this.#waiting.clear();
  }
}
