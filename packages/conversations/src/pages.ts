import type { Conversation, ConversationItem, ConversationQuery } from "@fleet/protocol";

const MOST_ITEMS = 1000;
const MOST_CHARACTERS = 1_000_000;

export type Page = Pick<Conversation, "items" | "hasEarlier">;

/** Goes back through a conversation one page at a time. */
export class PageReader {
  readonly #items: AsyncIterator<ConversationItem> | Iterator<ConversationItem>;
  #ahead: IteratorResult<ConversationItem> | undefined;
  /** The id of the last item that it has passed. */
  position: string | undefined;

  /** `items` has the newest first. */
  constructor(items: AsyncIterator<ConversationItem> | Iterator<ConversationItem>) {
    this.#items = items;
  }

  async read({ before, from, turns, limit = MOST_ITEMS, onlyAnswers }: ConversationQuery): Promise<Page> {
    while (before !== undefined && this.position !== before && (await this.#take()));
    const items: ConversationItem[] = [];
    let [prompts, characters] = [0, 0];
    for (let item = await this.#take(); item; item = await this.#take()) {
      if (onlyAnswers && item.type !== "answer") continue;
      items.push(item);
      characters += JSON.stringify(item).length;
      if (item.type === "prompt") prompts++;
      if (
        item.id === from ||
        prompts === turns ||
        items.length >= Math.min(limit, MOST_ITEMS) ||
        characters > MOST_CHARACTERS
      )
        break;
    }
    return { items: items.reverse(), hasEarlier: (await this.peek()) !== undefined };
  }

  /** The item that would be read next. */
  async peek(): Promise<ConversationItem | undefined> {
    this.#ahead ??= await this.#items.next();
    return this.#ahead.done ? undefined : this.#ahead.value;
  }

  async #take(): Promise<ConversationItem | undefined> {
    const item = await this.peek();
    this.#ahead = undefined;
    this.position = item?.id ?? this.position;
    return item;
  }
}
