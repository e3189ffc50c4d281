// One session, read from the agent's own files. It needs no cache, and keeps no text.

import type { LimitReading, SessionUsage } from "@fleet/protocol";
import type { CostOf } from "../usage/prices.js";
import { billionths, dollarsOf } from "../usage/rates.js";
import { forEachRequest } from "../usage/requests.js";
import { type Account, Catalogue } from "./catalogue.js";
import { DigestStore } from "./digest-store.js";
import { isListed, type KeptSession, sessionsIn } from "./sessions.js";

/** The sessions whose ids start so. */
export async function findKeptSessions(
  home: string,
  accounts: readonly Account[],
  only: string,
): Promise<KeptSession[]> {
  const catalogue = new Catalogue(new DigestStore());
  await catalogue.refresh({ home, accounts, only });
  return [...sessionsIn(catalogue).values()].filter((each) => isListed(each) && each.session.startsWith(only));
}

/** Follows what a session uses. Each reading takes only what its files have gained. */
export class UsageMeter {
  readonly #catalogue = new Catalogue(new DigestStore());

  /** `prices` is called only if there is a request. */
  async read(
    home: string,
    account: Account,
    sessionId: string,
    prices: () => Promise<CostOf>,
  ): Promise<{ usage?: SessionUsage; limits?: LimitReading }> {
    const catalogue = this.#catalogue;
    await catalogue.refresh({ home, accounts: [account], only: sessionId });
    const sessions = sessionsIn(catalogue);
    const own = sessions.get(`${account.adapter.name}:${sessionId}`);
    if (!own || ![...catalogue.heads.values()].some(({ models }) => models.length > 0)) return { limits: own?.limits };
    const costOf = await prices();
    let cost = 0;
    // One unknown price makes the sum unknown.
    forEachRequest(catalogue, sessions, (request) => {
      if (request.session === own) cost += billionths(costOf(request.model, request.at, request) ?? Number.NaN);
    });
    const { contextTokens = null, contextWindow = null, limits } = own;
    return {
      usage: { contextTokens, contextWindow, cost: Number.isNaN(cost) ? null : dollarsOf(cost) },
      limits,
    };
  }
}
