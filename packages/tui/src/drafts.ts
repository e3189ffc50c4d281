import type { DraftStorage, SavedDrafts } from "./options.js";

const MOST_KEPT = 100;

/** A draft for each session, and the replies that were sent. Other dashboards share the storage, so each use reads it. */
export class Drafts {
  readonly #onError: (error: unknown) => void;
  #storage: () => DraftStorage | undefined;
  #saved: SavedDrafts = { drafts: [], sent: [] };

  /** The storage is asked for at each use, since it is loaded after the first frame. */
  constructor(storage: () => DraftStorage | undefined, onError: (error: unknown) => void) {
    this.#storage = storage;
    this.#onError = onError;
  }

  of(sessionId: string): string {
    return this.#read().drafts.find(({ session }) => session === sessionId)?.text ?? "";
  }

  /** Oldest first. */
  get sent(): readonly string[] {
    return this.#read().sent;
  }

  keep(sessionId: string, text: string): void {
    const others = this.#read().drafts.filter(({ session }) => session !== sessionId);
    this.#write({ drafts: text === "" ? others : [...others, { session: sessionId, text }].slice(-MOST_KEPT) });
  }

  noteSent(sessionId: string, text: string): void {
    const { drafts, sent } = this.#read();
    this.#write({
      drafts: drafts.filter((draft) => draft.session !== sessionId || draft.text !== text),
      sent: [...sent.filter((earlier) => earlier !== text), text].slice(-MOST_KEPT),
    });
  }

  #read(): SavedDrafts {
    this.#useStorage((storage) => {
      this.#saved = storage.read();
    });
    return this.#saved;
  }

  #write(change: Partial<SavedDrafts>): void {
    this.#saved = { ...this.#saved, ...change };
    this.#useStorage((storage) => storage.write(this.#saved));
  }

  /** After a failure the drafts stay in memory, so that a file that can't be read is never written over. */
  #useStorage(use: (storage: DraftStorage) => void): void {
    try {
      const storage = this.#storage();
      if (storage) use(storage);
    } catch (error) {
      this.#storage = () => undefined;
      this.#onError(error);
    }
  }
}
