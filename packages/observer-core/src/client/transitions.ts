import { setTimeout as pause } from "node:timers/promises";
import { tailJournal } from "@fleet/journal";
import type { Session } from "@fleet/protocol";
import type { Change } from "@fleet/state";
import { isListed, restoreStore, tolerantStore } from "../store/session-store.js";
import type { Sources } from "../store/sources.js";
import { toSession } from "../store/view.js";
import { connectToObserver } from "./connection.js";
import { foldUnjournalled, inboxReports } from "./read-files.js";

export interface Transition extends Pick<Session, "id" | "tool" | "pid" | "state" | "reason" | "ended"> {
  /** Another session of its process has taken its place. */
  replaced: boolean;
}

export interface Look {
  /** Every change of state since the last look, in order. With no observer one may come again in a later look. */
  transitions: Transition[];
  sessions: Session[];
}

const LOOK_MS = 100;
/** How often to check that the observer runs and, if it doesn't, to read the inbox and the evidence here. */
const CHECK_MS = 1000;

async function isObserved({ paths }: Sources): Promise<boolean> {
  const connection = await connectToObserver(paths);
  // Unlike a ping, this has the observer collect its inbox first.
  const status = await connection?.call("status", {}, CHECK_MS).catch(() => undefined);
  connection?.close();
  return status !== undefined && status.faults.inbox === undefined;
}

/**
 * Looks at the sessions again and again, and tells of each state that one has entered after `since`, however briefly.
 * It folds the journal itself, so neither a slow reader nor a restart of the observer leaves a gap. It writes nothing.
 * The looks end with one made at `until`, which is on the clock of `performance.now()`.
 */
export async function* watchSessions(sources: Sources, since: number, until: number): AsyncGenerator<Look> {
  const news = tailJournal(sources.paths);
  const journalled = restoreStore(sources.paths);
  let transitions: Transition[] = [];
  let observed = false;
  let checkedAt = Number.NEGATIVE_INFINITY;

  // Skip events from before `since`, and events that leave the state unchanged.
  function note(changes: Change[], { timestamp }: { timestamp: number }): void {
    for (const { before, after } of timestamp < since ? [] : changes) {
      if (before?.evidence === after.evidence && isListed(after)) continue;
      const { id, tool, pid, state, reason, ended } = toSession(after, "");
      transitions.push({ id, tool, pid, state, reason, ended, replaced: !isListed(after) });
    }
  }

  for (; ; await pause(LOOK_MS)) {
    const isLast = performance.now() >= until;
    const isDue = performance.now() - checkedAt >= CHECK_MS || isLast;
    if (isDue) observed = await isObserved(sources);
    else if (!observed) continue;
    const waiting = observed ? undefined : inboxReports(sources);
    let hasNews = false;
    for (const entry of news()) {
      hasNews = true;
      waiting?.delete(entry.id);
      if (entry.seq > journalled.seq) note(journalled.apply(entry), entry);
    }
    if (!isDue && !hasNews) continue;
    // The inbox and the evidence go on a copy, since they will be in the journal later.
    const store = tolerantStore(journalled.records.values(), journalled.seq);
    if (waiting) await foldUnjournalled(sources, store, waiting.values(), note);
    store.expire(Date.now());
    if (isDue) checkedAt = performance.now();
    yield { transitions, sessions: store.list() };
    if (isLast) return;
    transitions = [];
  }
}
