import { rmSync } from "node:fs";
import type { Adapter, Place } from "@fleet/adapters";
import { ConfigFile, type PastSession, PricesFile, type UsageReport } from "@fleet/protocol";
import { ensureHome, type FleetPaths, projectOf, readUserFile, unlessUnavailable } from "@fleet/system";
import { loadPrices } from "../usage/prices.js";
import { totalUsage, type UsageQuery } from "../usage/totals.js";
import { type KnownVariables, knownAccounts } from "./accounts.js";
import { Catalogue, type RefreshOptions } from "./catalogue.js";
import { DigestStore } from "./digest-store.js";
import { type HistoryQuery, searchSessions } from "./search.js";
import { sessionsIn } from "./sessions.js";

export interface HistoryOptions extends Pick<RefreshOptions, "worker" | "onProgress" | "signal"> {
  paths: FleetPaths;
  place: Place;
  adapters: readonly Adapter[];
  /** The variables of the sessions that fleet knows. */
  met: readonly KnownVariables[];
}

/** Every session that the agents kept when it was opened. */
export interface History {
  search(query: HistoryQuery): PastSession[];
  usage(query: UsageQuery): Promise<UsageReport>;
  /** How many files could be read only in part or not at all. */
  skipped: number;
}

function openStore(paths: FleetPaths): DigestStore {
  if (!readUserFile(paths.config, ConfigFile).history.cache) {
    unlessUnavailable(() => rmSync(paths.historyCache, { recursive: true, force: true }));
    return new DigestStore();
  }
  try {
    ensureHome(paths);
    return new DigestStore(paths.historyCache);
  } catch {
    // A home that can't be written only makes each reading a first one.
    return new DigestStore();
  }
}

export async function openHistory({ paths, place, adapters, met, ...refreshing }: HistoryOptions): Promise<History> {
  const catalogue = new Catalogue(openStore(paths));
  const earlier = new Map(
    [...catalogue.heads.values()].map(({ origin }) => [origin.tool + JSON.stringify(origin.env), origin]),
  );
  const accounts = knownAccounts(paths, place, adapters, [...met, ...earlier.values()]);
  await catalogue.refresh({ home: place.home, accounts, ...refreshing });
  const sessions = sessionsIn(catalogue);
  const projects = new Map<string, string>();
  const projectAt = (cwd: string): string =>
    projects.get(cwd) ?? projects.set(cwd, projectOf(cwd).project).get(cwd) ?? cwd;
  return {
    search: (query) => searchSessions(catalogue.store, sessions.values(), query, projectAt),
    usage: async (query) =>
      totalUsage(catalogue, sessions, query, await loadPrices(readUserFile(paths.prices, PricesFile)), projectAt),
    skipped: catalogue.skipped,
  };
}
