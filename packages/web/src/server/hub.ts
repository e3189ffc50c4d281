import { EventEmitter, once } from "node:events";
import { recentEntries } from "@fleet/journal";
import { type Connection, connectToObserver, follow } from "@fleet/observer-core/client";
import { applyUpdate } from "@fleet/presentation";
import {
  type EventPage,
  FleetError,
  type JournalEntry,
  type Session,
  sortSessions,
  type Update,
} from "@fleet/protocol";
import type { FleetPaths } from "@fleet/system";

const KEPT_EVENTS = 5000;
const PAGE_EVENTS = 500;

/** One subscription to the observer, shared by every HTTP client. */
export class Hub extends EventEmitter<{ event: []; session: [id: string]; all: [] }> {
  sessions = new Map<string, Session>();
  isAway = false;
  seq = 0;
  readonly #paths: FleetPaths;
  #connection: Connection | undefined;
  #events: JournalEntry[] = [];

  private constructor(paths: FleetPaths) {
    super();
    this.setMaxListeners(0);
    this.#paths = paths;
  }

  /** Resolves once it has the sessions. */
  static async open(paths: FleetPaths, signal: AbortSignal): Promise<Hub> {
    const hub = new Hub(paths);
    await new Promise<void>((resolve) => {
      follow({
        connect: () => connectToObserver(paths),
        topics: ["sessions", "events"],
        signal,
        onUpdate: (update) => hub.#take(update),
        onLink(connection) {
          hub.#connection = connection;
          if (connection) resolve();
        },
      }).then(resolve);
    });
    return hub;
  }

  get observer(): Connection {
    if (this.#connection) return this.#connection;
    throw new FleetError("The observer doesn't answer.");
  }

  snapshot(): Update {
    return { type: "snapshot", seq: this.seq, sessions: sortSessions(this.sessions.values()), away: this.isAway };
  }

  /** The events after `since`, as soon as there are any, or none when the signal aborts. */
  async eventsAfter(since: number, signal: AbortSignal): Promise<EventPage> {
    if (since === this.seq) await once(this, "event", { signal }).catch(() => {});
    const oldest = this.#events[0]?.seq ?? this.seq + 1;
    const events = this.#events.filter(({ seq }) => seq > since).slice(0, PAGE_EVENTS);
    // A cursor beyond the last `seq` belongs to a journal that has since been deleted.
    return { events, cursor: events.at(-1)?.seq ?? this.seq, lagged: since < oldest - 1 || since > this.seq };
  }

  #take(update: Update): void {
    applyUpdate(this, update);
    if (update.type === "event" && update.entry.seq > this.seq) {
      if (update.entry.seq > this.seq + 1) this.#readJournalTo(update.entry.seq - 1);
      if (this.#events.push(update.entry) > 2 * KEPT_EVENTS) this.#events = this.#events.slice(-KEPT_EVENTS);
      this.seq = update.entry.seq;
      this.emit("event");
    } else if (update.type === "session") this.emit("session", update.session.id);
    else if (update.type === "removed") this.emit("session", update.session);
    else if (update.type === "away") this.emit("all");
    else if (update.type === "snapshot") {
      if (update.seq !== this.seq) this.#readJournalTo(update.seq);
      this.emit("all");
    }
  }

  /** What this subscription has missed is in the journal, so a cursor outlasts a restart of the observer. */
  #readJournalTo(seq: number): void {
    this.#events = recentEntries(this.#paths)
      .filter((entry) => entry.seq <= seq)
      .slice(-KEPT_EVENTS);
    this.seq = seq;
    this.emit("event");
  }
}
