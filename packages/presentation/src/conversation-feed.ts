import {
  type Conversation,
  type ConversationItem,
  type ConversationQuery,
  groupOf,
  type Session,
} from "@fleet/protocol";

const FIRST_ITEMS = 60;
const EARLIER_ITEMS = 200;
const POLL_MS = { lively: 400, resting: 2000 };
/** An agent's transcript trails its hooks by up to this long. */
const LIVELY_MS = 5000;

/** The latest part of a conversation, kept up to date, and as much of the earlier part as was asked for. */
export class ConversationFeed {
  /** An item that hasn't changed stays the same object, so that screens need not lay it out again. */
  items: readonly ConversationItem[] = [];
  notes: readonly string[] = [];
  hasEarlier = false;
  /** Undefined until the first reading. */
  revision: string | undefined;
  readonly #read: (query: ConversationQuery) => Promise<Conversation>;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(read: (query: ConversationQuery) => Promise<Conversation>) {
    this.#read = read;
  }

  /** Reads what is new. Resolves with whether anything was. */
  refresh(): Promise<boolean> {
    return this.#inTurn(async () => {
      const from = this.#oldestUnsettled()?.id;
      const page = await this.#read({ unless: this.revision, ...(from ? { from } : { limit: FIRST_ITEMS }) });
      if (page.revision === this.revision) return false;
      // After a rewind the page may not meet what is known, and then takes its place.
      const start = this.items.findIndex(({ id }) => id === page.items[0]?.id);
      const known = new Map(this.items.slice(Math.max(0, start)).map((item) => [JSON.stringify(item), item]));
      const fresh = page.items.map((item) => known.get(JSON.stringify(item)) ?? item);
      this.items = [...this.items.slice(0, Math.max(0, start)), ...fresh];
      if (start <= 0) this.hasEarlier = page.hasEarlier;
      [this.notes, this.revision] = [page.notes, page.revision];
      return true;
    });
  }

  readEarlier(limit = EARLIER_ITEMS): Promise<void> {
    return this.#inTurn(async () => {
      if (!this.hasEarlier) return;
      const page = await this.#read({ before: this.items[0]?.id, limit });
      this.items = [...page.items, ...this.items];
      this.hasEarlier = page.hasEarlier;
      this.notes = [...new Set([...this.notes, ...page.notes])];
    });
  }

  /** The last item may still grow, and a call of the last turn may still get its result. */
  #oldestUnsettled(): ConversationItem | undefined {
    const turn = this.items
      .slice(this.items.findLastIndex(({ type }) => type === "prompt") + 1)
      .slice(-FIRST_ITEMS, -1);
    const open = turn.find(
      (item) => item.type === "call" && (item.result === "running" || item.result === "unfinished"),
    );
    return open ?? this.items.at(-2) ?? this.items.at(-1);
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => {});
    return result;
  }
}

/** How long to wait before asking again. Asking for a conversation that hasn't changed reads no transcript. */
export const pollDelay = (session: Session, now: number): number =>
  groupOf(session) === "working" || now - session.updatedAt < LIVELY_MS ? POLL_MS.lively : POLL_MS.resting;
