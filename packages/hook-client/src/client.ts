import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import type { Adapter } from "@fleet/adapters";
import {
  type CollectorOptions,
  collectorLock,
  foldJournal,
  observerLock,
  openCollector,
  removeOldSessionFiles,
  saveSnapshot,
  updateSessionFiles,
} from "@fleet/journal";
import type { JournalEntry } from "@fleet/protocol";
import { isExpired } from "@fleet/state";
import {
  acquireLock,
  ensureHome,
  type FleetPaths,
  type LockOwner,
  lockOwner,
  pathsAt,
  unlessUnavailable,
} from "@fleet/system";
import { alertOf, isWanted, type Need } from "./alerts/compose.js";
import { deliverDirectly } from "./alerts/direct.js";
import { needsRaisedBy } from "./alerts/new-needs.js";
import { notifySettings } from "./alerts/settings.js";
import { hold } from "./hold/index.js";
import { passedVariables } from "./hook-script.js";

type OnLeft = CollectorOptions["onLeft"];

/** Whoever collects an event alerts for it, so a client and an observer that start together alert once. */
async function collectNeeds(paths: FleetPaths, adapters: Adapter[], onLeft?: OnLeft): Promise<Need[]> {
  const isWorthWaiting = ({ role }: LockOwner): boolean => role === "client" && !lockOwner(observerLock(paths));
  const lock = await acquireLock(collectorLock(paths), "client", isWorthWaiting);
  if (!("release" in lock)) return [];
  try {
    ensureHome(paths);
    const entries: JournalEntry[] = [];
    const collector = openCollector({
      paths,
      adapters,
      partial: true,
      onLeft,
      onEntries: (batch) => entries.push(...batch),
    });
    const folded = foldJournal(paths);
    collector.collect();
    if (entries.length === 0) return [];
    const needs = needsRaisedBy(folded, entries);
    updateSessionFiles(paths, entries);
    // Save a snapshot of the live sessions, so that the next client folds only new entries.
    for (const record of folded.records.values()) if (isExpired(record, Date.now())) folded.records.delete(record.id);
    unlessUnavailable(() => saveSnapshot(paths, folded, collector.journal.position()));
    if (entries.some(({ event }) => event === "SessionEnd")) removeOldSessionFiles(paths, Date.now());
    return needs;
  } finally {
    lock.release();
  }
}

async function collectAndAlert(paths: FleetPaths, adapters: Adapter[], onLeft?: OnLeft): Promise<void> {
  await pause(Math.max(...adapters.map(({ evidence }) => evidence?.transcript?.lastMessageLag ?? 0)));
  // fleet may have been uninstalled during the pause, and collecting would recreate its files.
  if (!existsSync(paths.launcher)) return;
  const needs = await collectNeeds(paths, adapters, onLeft);
  const settings = notifySettings(paths);
  const wanted = needs.filter((need) => isWanted(need, settings));
  await Promise.all(wanted.map((need) => deliverDirectly(paths, alertOf(need, "need", settings))));
}

/** The adapter in another client's bundle, if that is there and loads. */
function adapterOfClient(paths: FleetPaths, name: string): Adapter[] {
  try {
    return [createRequire(paths.launcher)(join(paths.hooks, "clients", `${name}.cjs`)).adapter ?? []].flat();
  } catch {
    return [];
  }
}

/** Also collects for other agents that ran this agent's hooks, as they may have no hooks to start their own client. */
async function collectForOtherAgents(paths: FleetPaths, adapter: Adapter, otherAgents: string[]): Promise<void> {
  const left = new Set<string>();
  await collectAndAlert(paths, [adapter], (tool) => left.add(tool));
  if (!left.has(adapter.name)) return;
  const others = otherAgents.filter((name) => name !== adapter.name).flatMap((name) => adapterOfClient(paths, name));
  await collectAndAlert(paths, [adapter, ...others]);
}

async function holdAndPrint(
  paths: FleetPaths,
  adapter: Adapter,
  event: string | undefined,
  agent: number,
): Promise<void> {
  const variables = passedVariables([adapter]).flatMap((name) =>
    process.env[name] ? [[name, process.env[name]]] : [],
  );
  const header = {
    tool: adapter.name,
    event,
    ppid: agent || null,
    pid: process.pid,
    env: Object.fromEntries(variables),
  };
  const output = await hold(paths, adapter, header, () => Promise.allSettled([collectAndAlert(paths, [adapter])]));
  if (output) await new Promise((resolve) => process.stdout.write(output, resolve));
}

/**
 * The entry point of an adapter's bundle: `client collect HOME GUEST...`, or `client hold HOME EVENT AGENT_PID`. It has
 * nobody to report a failure to.
 */
export function main(adapter: Adapter): void {
  const [, , task, home = "", ...rest] = process.argv;
  const [event, agent] = rest;
  const paths = pathsAt(home);
  process.chdir("/");
  const work =
    task === "hold" ? holdAndPrint(paths, adapter, event, Number(agent)) : collectForOtherAgents(paths, adapter, rest);
  work.finally(() => process.exit(0));
}
