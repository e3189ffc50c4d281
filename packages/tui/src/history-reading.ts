import type { SessionHistory } from "./options.js";
import { type App, explain } from "./page.js";
import type { Line } from "./text/line.js";
import { paragraph } from "./text/wrap.js";

/** The history while a page is open. A first reading can take many seconds, and ends with the page. */
export class HistoryReading {
  history: SessionHistory | undefined;
  #words = "Reading the agents' files…";
  readonly #ending = new AbortController();

  constructor(app: App, onRead: (history: SessionHistory) => unknown) {
    const onProgress = (done: number, total: number): void => {
      this.#words = `Reading ${Math.ceil(total / 1e6)} MB of transcripts: ${Math.floor((done / total) * 100)}%`;
      app.redraw();
    };
    app.attempt(async () => {
      try {
        this.history = await app.options.history?.(onProgress, this.#ending.signal);
        if (this.history && !this.#ending.signal.aborted) await onRead(this.history);
      } catch (error) {
        this.#words = explain(error);
      }
    });
  }

  /** For a page that has nothing to show yet. */
  lines(width: number): Line[] {
    return [[], ...paragraph(this.#words, width - 1, 1, { dim: true })];
  }

  close(): void {
    this.#ending.abort();
  }
}
