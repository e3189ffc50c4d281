import { applyUpdate } from "@fleet/presentation";
import type { Session, Update } from "@fleet/protocol";
import { createParser } from "eventsource-parser";
import { api, Refusal } from "./api.js";
import { createStore } from "./store.js";
import { deviceToken, storeToken, takeTokenFromLink } from "./token.js";

/** Two of the server's heartbeats, and some slack. */
const SILENCE_MS = 12_000;
const RETRY_MS = { first: 500, longest: 5000 };

type Message = Update | { type: "heartbeat"; now: number };

export interface Feed {
  /** `locked`: there is no token, or the server refuses it. */
  link: "opening" | "live" | "lost" | "locked";
  /** Undefined until the first snapshot. */
  sessions?: ReadonlyMap<string, Session>;
  isAway: boolean;
}

export const feed = createStore<Feed>({ link: "opening", isAway: false });
/** The server's time, since a phone's clock may differ. It stands still while the page is out of date. */
export const clock = createStore(Date.now());

let skew = 0;
let heardAt = 0;
let attempt = new AbortController();
let retry: number | undefined;
let retryMs = RETRY_MS.first;

const change = (fields: Partial<Feed>): void => feed.set({ ...feed.get(), ...fields });

function take(message: Message): void {
  if (message.type === "heartbeat") {
    skew = message.now - Date.now();
    clock.set(message.now);
    return;
  }
  const { sessions, isAway, link } = feed.get();
  // A copy, since React sees a change only in a new value.
  const view = { sessions: new Map(sessions), isAway };
  applyUpdate(view, message);
  if (message.type === "snapshot") retryMs = RETRY_MS.first;
  change({ ...view, link: message.type === "snapshot" ? "live" : link });
}

// EventSource can't send a header, and the token must stay out of addresses.
async function read(signal: AbortSignal): Promise<void> {
  const reader = (await api.stream(signal)).body?.pipeThrough(new TextDecoderStream()).getReader();
  const parser = createParser({ onEvent: ({ data }) => take(JSON.parse(data)) });
  for (let chunk = await reader?.read(); chunk?.done === false && !signal.aborted; chunk = await reader?.read()) {
    heardAt = Date.now();
    parser.feed(chunk.value);
  }
}

async function connect(link: Feed["link"]): Promise<void> {
  clearTimeout(retry);
  attempt.abort();
  attempt = new AbortController();
  const { signal } = attempt;
  heardAt = Date.now();
  if (deviceToken() === null) return change({ link: "locked" });
  change({ link });
  const failure = await read(signal).catch((error: unknown) => error);
  if (signal.aborted) return;
  if (failure instanceof Refusal && failure.status === 401) return change({ link: "locked", sessions: undefined });
  change({ link: "lost" });
  retry = setTimeout(() => connect("lost"), retryMs);
  retryMs = Math.min(retryMs * 2, RETRY_MS.longest);
}

function tick(): void {
  const { link } = feed.get();
  if (link !== "locked" && Date.now() - heardAt > SILENCE_MS) connect("lost");
  else if (link === "live") clock.set(Date.now() + skew);
}

/** Takes a token, unless the server refuses it: an old link must not replace one that works. Says whether it did. */
export async function offerToken(token: string): Promise<boolean> {
  const isTaken = deviceToken() === null || !(await api.refuses(token));
  if (isTaken) storeToken(token);
  connect("opening");
  return isTaken;
}

export function startFeed(): void {
  const first = takeTokenFromLink();
  heardAt = Date.now();
  if (first) offerToken(first);
  else connect("opening");
  setInterval(tick, 1000);
  addEventListener("hashchange", () => {
    const token = takeTokenFromLink();
    if (token) offerToken(token);
  });
  addEventListener("online", () => connect("opening"));
  // After sleep, a connection can look open and be dead.
  document.addEventListener("visibilitychange", () => document.hidden || connect("opening"));
}

/** Whether what the page shows of a session is how it stands now. Only then does it offer to act. */
export const useInReach = (session: Session): boolean => feed.use().link === "live" && session.link !== "down";
