import type { PricesFile } from "@fleet/protocol";
import { KnownRates } from "./known-rates.js";
import { type Counts, costAt, type Rates, withDefaults } from "./rates.js";

const DAY_MS = 86_400_000;

/** US dollars, or undefined if the model has no known price. */
export type CostOf = (model: string, at: number, counts: Counts) => number | undefined;

/** The user's prices come before those of the price list. */
function pricing(own: PricesFile, listed: (model: string, day: number) => Rates | null | undefined): CostOf {
  const ownRates = new Map(Object.entries(own).map(([model, prices]) => [model, withDefaults(prices)]));
  return (model, at, counts) => {
    const rates = ownRates.get(model) ?? listed(model, Math.floor(at / DAY_MS));
    return rates ? costAt(rates, counts) : undefined;
  };
}

export async function loadPrices(own: PricesFile, known = new KnownRates()): Promise<CostOf> {
  const { lookUp } = await import("./price-list.js");
  function learn(model: string, day: number) {
    const { rates, dependsOnDate } = lookUp(model, new Date((day + 0.5) * DAY_MS));
    return known.add({ model, day: dependsOnDate ? day : null, rates: rates ? withDefaults(rates) : null });
  }
  return pricing(own, (model, day) => (known.get(model, day) ?? learn(model, day)).rates);
}

/** Sums up with the rates that are known. If one is missing, it loads the price list and sums up again. */
export async function withPrices<T>(own: PricesFile, known: KnownRates, sum: (costOf: CostOf) => T): Promise<T> {
  let isComplete = !known.isEmpty;
  function knownRates(model: string, day: number): Rates | null | undefined {
    const entry = known.get(model, day);
    if (!entry) isComplete = false;
    return entry?.rates;
  }
  if (isComplete) {
    const result = sum(pricing(own, knownRates));
    if (isComplete) return result;
  }
  const result = sum(await loadPrices(own, known));
  known.save();
  return result;
}
