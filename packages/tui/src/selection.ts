import { type Group, groupOf, type Session, type SessionDetail } from "@fleet/protocol";
import type { Feed } from "./feed.js";

function mentions(session: Session, words: readonly string[]): boolean {
  const { name, title, tool, state, reason, cwd, profile, activity, prompt, lastMessage } = session;
  const text = [name, title, tool, state, reason, cwd, profile, activity, prompt, lastMessage].join(" ").toLowerCase();
  return words.every((word) => text.includes(word));
}

const hasOnlyAnswered = (requests: Session["requests"]): boolean =>
  requests.length > 0 && requests.every(({ sent }) => sent !== null);

/** Which sessions are listed, in what order, and which one the cursor is on. The cursor sticks to a session. */
export class Selection {
  sort: "time" | "name" = "time";
  text = "";
  group: Group | undefined;
  /** Settles when the detail that was last asked for has come. */
  detailCame: Promise<void> | undefined;
  readonly #feed: Feed;
  readonly #onDetail: (isFirst: boolean) => void;
  #id: string | undefined;
  #index = 0;
  #detail: SessionDetail | undefined;
  #asked: Session | undefined;
  #isAsking = false;

  constructor(feed: Feed, onDetail: (isFirst: boolean) => void) {
    this.#feed = feed;
    this.#onDetail = onDetail;
  }

  get isFiltered(): boolean {
    return this.text !== "" || this.group !== undefined;
  }

  all(): Session[] {
    return this.#feed.sessions(this.sort);
  }

  withId(id: string): Session | undefined {
    return this.all().find((session) => session.id === id);
  }

  listed(): Session[] {
    if (!this.isFiltered) return this.all();
    const words = this.text.toLowerCase().split(" ");
    return this.all().filter(
      (session) => groupOf(session) === (this.group ?? groupOf(session)) && mentions(session, words),
    );
  }

  /** When its session leaves the list, the cursor goes to the one that took its place. */
  current(): Session | undefined {
    const listed = this.listed();
    const index = listed.findIndex(({ id }) => id === this.#id);
    return this.moveTo(index < 0 ? this.#index : index, listed);
  }

  moveTo(index: number, listed = this.listed()): Session | undefined {
    this.#index = Math.max(0, Math.min(index, listed.length - 1));
    this.#id = listed[this.#index]?.id ?? this.#id;
    return listed[this.#index];
  }

  moveBy(step: number): void {
    this.current();
    this.moveTo(this.#index + step);
  }

  /** The sessions that `]` and `[` go round: those that are blocked, or else those that are done. */
  needing(): Session[] {
    const inGroup = (group: Group): Session[] => this.listed().filter((session) => groupOf(session) === group);
    return inGroup("needs").length > 0 ? inGroup("needs") : inGroup("done");
  }

  moveToNeed(direction: 1 | -1): void {
    const needing = this.needing();
    const index = needing.findIndex(({ id }) => id === this.#id);
    const next = needing.at(index < 0 ? Math.min(direction, 0) : (index + direction) % needing.length);
    if (next) this.moveTo(this.listed().indexOf(next));
  }

  /** The session under the cursor may still be listed as a need, until its agent has moved. */
  moveToOtherNeed(): boolean {
    const others = this.listed().filter(({ id, requests }) => id !== this.#id && !hasOnlyAnswered(requests));
    const next = others.find((each) => groupOf(each) === "needs") ?? others.find((each) => groupOf(each) === "done");
    if (next) this.moveTo(this.listed().indexOf(next));
    return next !== undefined;
  }

  /** The latest detail of a session. If the session has changed since, a newer one is on its way. */
  detailOf(session: Session | undefined): SessionDetail | undefined {
    const { connection } = this.#feed;
    if (session && connection && session !== this.#asked && !this.#isAsking) {
      this.#asked = session;
      this.#isAsking = true;
      this.detailCame = Promise.allSettled([connection.call("show", { session: session.id })]).then(([answer]) => {
        const isFirst = this.#detail?.id !== session.id;
        if (answer.status === "fulfilled") this.#detail = answer.value;
        this.#isAsking = false;
        this.#onDetail(isFirst);
      });
    }
    return this.#detail?.id === session?.id ? this.#detail : undefined;
  }
}
