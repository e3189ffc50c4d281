import { setTimeout as pause } from "node:timers/promises";
import type { Topic, Update } from "@fleet/protocol";
import type { Connection } from "./connection.js";

export interface FollowOptions {
  connect(): Promise<Connection | undefined>;
  topics: Topic[];
  onUpdate(update: Update): void;
  /** Called with the connection when it is up, and with undefined and the cause, if known, when it is down. */
  onLink?(connection: Connection | undefined, cause?: unknown): void;
  signal: AbortSignal;
}

const RETRY_MS = 1000;
/** A suspended observer keeps its socket open, so only a ping shows that it no longer answers. */
const PING_MS = 4000;

/** Stays subscribed, across restarts of the observer, until the signal aborts. */
export async function follow({ connect, topics, onUpdate, onLink, signal }: FollowOptions): Promise<void> {
  async function stayConnected(connection: Connection): Promise<void> {
    const pings = setInterval(() => connection.call("ping", {}, PING_MS).catch(connection.close), PING_MS);
    signal.addEventListener("abort", connection.close);
    try {
      if (signal.aborted) return;
      await connection.subscribe(topics, onUpdate);
      onLink?.(connection);
      await connection.closed;
    } finally {
      clearInterval(pings);
      signal.removeEventListener("abort", connection.close);
      connection.close();
    }
  }

  while (!signal.aborted) {
    const cause = await connect()
      .then((connection) => connection && stayConnected(connection))
      .catch((error: unknown) => error);
    if (signal.aborted) return;
    onLink?.(undefined, cause);
    await pause(RETRY_MS, undefined, { signal }).catch(() => {});
  }
}
