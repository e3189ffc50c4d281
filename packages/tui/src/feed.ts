import { type Connection, follow } from "@fleet/observer-core/client";
import { applyUpdate, type SessionsView } from "@fleet/presentation";
import { type Session, sortSessions } from "@fleet/protocol";
import { messageOf } from "@fleet/protocol/internal";
import { attend, ring, type Shows } from "./ring.js";

/** The observer's sessions, kept up to date. */
export class Feed {
  readonly #view: SessionsView = { sessions: new Map(), isAway: false };
  #sorted: { by: string; sessions: Session[] } | undefined;
  #shows: Shows;
  #attendAgain: (() => void) | undefined;
  connection: Connection | undefined;
  /** Why there is no connection, once one has been tried. */
  trouble: string | undefined;
  hasSnapshot = false;
  /** Resolves once there are sessions to show, or a reason why not. */
  readonly firstNews: Promise<void>;
  /** The alert channels that are on, such as `tmux` and `bell`. */
  channels: string[] = [];

  constructor(connect: () => Promise<Connection>, onChange: () => void, signal: AbortSignal) {
    const showChannels = (channels: string[]): void => {
      if (channels.join() === this.channels.join()) return;
      this.channels = channels;
      onChange();
    };
    let hasNews = (): void => {};
    this.firstNews = new Promise((resolve) => (hasNews = resolve));
    const changed = (): void => {
      onChange();
      if (this.trouble || (this.hasSnapshot && this.connection)) hasNews();
    };
    follow({
      connect,
      signal,
      topics: ["sessions"],
      onUpdate: (update) => {
        if (update.type === "ring") return ring(update, process.stdout);
        applyUpdate(this.#view, update);
        this.#sorted = undefined;
        this.hasSnapshot ||= update.type === "snapshot";
        changed();
      },
      onLink: (connection, cause) => {
        this.connection = connection;
        this.trouble = connection ? undefined : cause ? messageOf(cause) : "The observer has gone.";
        this.#attendAgain = connection && attend(connection, showChannels, () => this.#shows);
        changed();
      },
    });
  }

  /** Tells the observer which request the user is looking at, so that it raises no alert for that. */
  noteShown(shows: Shows): void {
    const isNew = shows?.session !== this.#shows?.session;
    this.#shows = shows;
    if (isNew) this.#attendAgain?.();
  }

  sessions(by: "time" | "name"): Session[] {
    if (this.#sorted?.by !== by) this.#sorted = { by, sessions: sortSessions(this.#view.sessions.values(), by) };
    return this.#sorted.sessions;
  }

  get isAway(): boolean {
    return this.#view.isAway;
  }
}
