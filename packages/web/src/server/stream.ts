import { EventEmitter, once } from "node:events";
import type { Update } from "@fleet/protocol";
import type { SSEStreamingApi } from "hono/streaming";
import type { Hub } from "./hub.js";

/** The heartbeat lets a page tell a quiet stream from a dead one. */
const HEARTBEAT_MS = 5000;

/** Sends a snapshot, then each change. For a slow reader only ids are queued, and it gets each one's latest state. */
export async function streamSessions(hub: Hub, stream: SSEStreamingApi): Promise<void> {
  const news = new EventEmitter();
  const changed = new Set<string>();
  let needsSnapshot = true;
  const onSession = (id: string): void => void (changed.add(id) && news.emit("news"));
  function onAll(): void {
    needsSnapshot = true;
    news.emit("news");
  }
  function next(): Update | undefined {
    if (needsSnapshot) {
      needsSnapshot = false;
      changed.clear();
      return hub.snapshot();
    }
    const [id] = changed;
    if (id === undefined) return undefined;
    changed.delete(id);
    const session = hub.sessions.get(id);
    return session ? { type: "session", seq: hub.seq, session } : { type: "removed", session: id };
  }

  hub.on("session", onSession).on("all", onAll);
  stream.onAbort(() => {
    hub.off("session", onSession).off("all", onAll);
    news.emit("news");
  });
  for (let beatAt = 0; !stream.aborted; ) {
    const isBeatDue = performance.now() >= beatAt && !needsSnapshot;
    if (isBeatDue) beatAt = performance.now() + HEARTBEAT_MS;
    const update = isBeatDue ? { type: "heartbeat", now: Date.now() } : next();
    if (update) await stream.writeSSE({ data: JSON.stringify(update) });
    else
      await once(news, "news", {
        signal: AbortSignal.timeout(Math.max(1, Math.ceil(beatAt - performance.now()))),
      }).catch(() => {});
  }
}
