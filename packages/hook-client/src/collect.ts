// What an observer would do with the inbox, done by a hook's client while none runs.

import { existsSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";
import type { Adapter } from "@fleet/adapters";
import {
  type CollectorOptions,
  collectorLock,
  foldJournal,
  observerLock,
  openCollector,
  type Report,
  removeOldSessionFiles,
  saveSnapshot,
  updateSessionFiles,
} from "@fleet/journal";
import type { JournalEntry } from "@fleet/protocol";
import { isExpired, openNeeds, type SessionRecord, sessionKey } from "@fleet/state";
import { acquireLock, ensureHome, type FleetPaths, type LockOwner, lockOwner, unlessUnavailable } from "@fleet/system";
import { alertOf, isWanted } from "./alerts/compose.js";
import { waitForDeciders, wasDecidedUnseen } from "./alerts/deciders.js";
import { deliverDirectly } from "./alerts/direct.js";
import { needsRaisedBy, type RaisedNeed } from "./alerts/new-needs.js";
import { notifySettings } from "./alerts/settings.js";
import { followTurn } from "./follow-turn.js";

interface Collecting {
  onLeft?: CollectorOptions["onLeft"];
  /** Evidence, which goes into the journal after the inbox. */
  evidence?: Report[];
}

/** Whoever collects an event alerts for it, so a client and an observer that start together alert once. */
async function collect(
  paths: FleetPaths,
  adapters: Adapter[],
  { onLeft, evidence = [] }: Collecting,
): Promise<{ needs: RaisedNeed[]; sessions: SessionRecord[] } | undefined> {
  const isWorthWaiting = ({ role }: LockOwner): boolean => role === "client" && !lockOwner(observerLock(paths));
  const lock = await acquireLock(collectorLock(paths), "client", isWorthWaiting);
  if (!("release" in lock)) return undefined;
  try {
    ensureHome(paths);
    const entries: JournalEntry[] = [];
    const records = new Map<string, SessionRecord>();
    const onEntries = (batch: JournalEntry[]): void => void entries.push(...batch);
    const collector = openCollector({ paths, adapters, partial: true, records, onLeft, onEntries });
    // Opening the journal mends a torn last line, so it comes before the fold.
    const folded = foldJournal(paths);
    for (const [id, record] of folded.records) records.set(id, record);
    collector.collect();
    onEntries(collector.journal.append(evidence));
    if (entries.length === 0) return undefined;
    const needs = needsRaisedBy(folded, entries);
    updateSessionFiles(paths, entries);
    // Save a snapshot of the live sessions, so that the next client folds only new entries.
    for (const record of folded.records.values()) if (isExpired(record, Date.now())) folded.records.delete(record.id);
    unlessUnavailable(() => saveSnapshot(paths, folded, collector.journal.position()));
    if (entries.some(({ event }) => event === "SessionEnd")) removeOldSessionFiles(paths, Date.now());
    return { needs, sessions: [...new Set(entries.map(sessionKey))].flatMap((id) => folded.records.get(id) ?? []) };
  } finally {
    lock.release();
  }
}

async function alertFor(paths: FleetPaths, adapters: Adapter[], { session, key, need }: RaisedNeed): Promise<void> {
  if (await waitForDeciders(() => session, key)) {
    await collectAndAlert(paths, adapters);
    const now = foldJournal(paths).records.get(session.id);
    if (!now || !openNeeds(now).some((open) => open.key === key)) return;
  }
  const adapter = adapters.find(({ name }) => name === session.tool);
  if (adapter && (await wasDecidedUnseen(adapter, session, key))) return;
  const settings = notifySettings(paths);
  if (isWanted(need, settings)) await deliverDirectly(paths, alertOf(need, "need", settings));
}

export async function collectAndAlert(paths: FleetPaths, adapters: Adapter[], how: Collecting = {}): Promise<void> {
  if (!how.evidence)
    await pause(Math.max(...adapters.map(({ evidence }) => evidence?.transcript?.lastMessageLag ?? 0)));
  // fleet may have been uninstalled during the pause, and collecting would recreate its files.
  if (!existsSync(paths.launcher)) return;
  const { needs = [], sessions = [] } = (await collect(paths, adapters, how)) ?? {};
  const record = (evidence: Report[]): Promise<void> => collectAndAlert(paths, adapters, { evidence });
  await Promise.all([
    ...needs.map((need) => alertFor(paths, adapters, need)),
    ...sessions.flatMap((session) =>
      adapters
        .filter(({ name }) => name === session.tool)
        .map((adapter) => followTurn(paths, adapter, session, record)),
    ),
  ]);
}
