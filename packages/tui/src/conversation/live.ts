import { ConversationFeed, pollDelay } from "@fleet/presentation";
import type { Session } from "@fleet/protocol";
import { type App, explain } from "../page.js";

const READ_DEADLINE_MS = 60_000;

/** A conversation that reads itself again for as long as it is on a screen. */
export class LiveConversation {
  readonly feed: ConversationFeed;
  /** Why the last reading failed. */
  problem: string | undefined;
  /** The row as it was when the last reading began. */
  readFor: Session | undefined;
  readonly #app: App;
  #isReading = false;
  #isReadingEarlier = false;
  #readAt = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(app: App, sessionId: string, subagent: string | undefined) {
    this.#app = app;
    this.feed = new ConversationFeed((query) =>
      app.connection().call("conversation", { ...query, session: sessionId, subagent }, READ_DEADLINE_MS),
    );
  }

  /** Call it with each frame. A conversation that is no longer drawn stops being read. */
  keepUp(session: Session): void {
    const delay = pollDelay(session, Date.now());
    if (this.#isReading || (session === this.readFor && performance.now() - this.#readAt < delay)) return;
    clearTimeout(this.#timer);
    this.#isReading = true;
    const isFirst = this.readFor === undefined;
    this.#attempt(this.feed.refresh()).then((hasChanged) => {
      const isNewRow = this.readFor !== session;
      [this.readFor, this.#readAt, this.#isReading] = [session, performance.now(), false];
      this.#timer = setTimeout(() => this.#app.redraw(), delay + 1).unref();
      if (hasChanged !== false || isNewRow) this.#app.redraw(isFirst ? "now" : undefined);
    });
  }

  readEarlier(): void {
    if (this.#isReadingEarlier || !this.feed.hasEarlier || this.problem) return;
    this.#isReadingEarlier = true;
    this.#attempt(this.feed.readEarlier()).then(() => {
      this.#isReadingEarlier = false;
      this.#app.redraw("now");
    });
  }

  async #attempt<T>(reading: Promise<T>): Promise<T | undefined> {
    try {
      const result = await reading;
      this.problem = undefined;
      return result;
    } catch (error) {
      this.problem = explain(error);
    }
  }
}
