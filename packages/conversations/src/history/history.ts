import { rmSync } from "node:fs";
import { join } from "node:path";
import type { Adapter, Place } from "@fleet/adapters";
import { ConfigFile, type PastSession, PricesFile, type UsageReport } from "@fleet/protocol";
import { ensureHome, type FleetPaths, projectOf, readUserFile, unlessUnavailable } from "@fleet/system";
import { KnownRates } from "../usage/known-rates.js";
import { withPrices } from "../usage/prices.js";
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

const ratesFile = (paths: FleetPaths): string => join(paths.historyCache, "..", "rates.json");

/** The cache's folder, unless none is to be kept. */
function openCache(paths: FleetPaths): string | undefined {
  if (!readUserFile(paths.config, ConfigFile).history.cache) {
    for (const path of [paths.historyCache, ratesFile(paths)])
      unlessUnavailable(() => rmSync(path, { recursive: true, force: true }));
    return undefined;
  }
  try {
    ensureHome(paths);
    return paths.historyCache;
  } catch {
    // A home that can't be written only makes each reading a first one.
    return undefined;
  }
}

export async function openHistory({ paths, place, adapters, met, ...refreshing }: HistoryOptions): Promise<History> {
  const cache = openCache(paths);
  const catalogue = new Catalogue(new DigestStore(cache));
  const earlier = new Map<string, KnownVariables>();
  for (const { origin } of catalogue.heads.values()) earlier.set(origin.tool + JSON.stringify(origin.env), origin);
  const accounts = knownAccounts(paths, place, adapters, [...met, ...earlier.values()]);
  await catalogue.refresh({ home: place.home, accounts, ...refreshing });
  const sessions = sessionsIn(catalogue);
  const projects = new Map<string, string>();
  const projectAt = (cwd: string): string =>
    projects.get(cwd) ?? projects.set(cwd, projectOf(cwd).project).get(cwd) ?? cwd;
  return {
    search: (query) => searchSessions(catalogue, sessions.values(), query, projectAt),
    usage: async (query) =>
      withPrices(readUserFile(paths.prices, PricesFile), new KnownRates(cache && ratesFile(paths)), (costOf) =>
        totalUsage(catalogue, sessions, query, costOf, projectAt),
      ),
    skipped: catalogue.skipped,
  };
}
