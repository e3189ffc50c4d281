import type { PricesFile } from "@fleet/protocol";
import type { ModelPrice } from "@pydantic/genai-prices";

const MILLION = 1_000_000;
const DAY_MS = 86_400_000;

export interface Counts {
  input: number;
  cacheRead: number;
  cacheWrite: number;
  cacheWrite1h: number;
  output: number;
  /** How many requests they sum up. */
  count: number;
}

/** US dollars, or undefined if the model has no known price. */
export type CostOf = (model: string, at: number, counts: Counts) => number | undefined;

type Rate = ModelPrice[string];
type Rates = Record<Exclude<keyof Counts, "count">, Rate>;

/** A request above a tier's start pays that tier's price for all of its tokens. */
const rateAt = (rate: Rate, size: number): number =>
  typeof rate === "object" ? (rate.tiers.findLast(({ start }) => size > start)?.price ?? rate.base) : (rate ?? 0);

/** A model with no price for its cache is charged as for other input. */
const withDefaults = ({
  input,
  output,
  cacheRead = input,
  cacheWrite = input,
  cacheWrite1h = cacheWrite,
}: Partial<Rates>): Rates => ({
  input,
  output,
  cacheRead,
  cacheWrite,
  cacheWrite1h,
});

/** The user's prices come before those of the price list, which is part of fleet and never fetched. */
export async function loadPrices(own: PricesFile): Promise<CostOf> {
  const { calcPrice } = await import("./price-list.js");
  const known = new Map<string, Map<number, Rates | undefined>>();

  const varying = new Set<string>();

  function lookUp(model: string, day: number): Rates | undefined {
    if (Object.hasOwn(own, model)) return withDefaults(own[model] ?? {});
    const found = calcPrice({}, model, { timestamp: new Date((day + 0.5) * DAY_MS) });
    if (Array.isArray(found?.model.prices)) varying.add(model);
    const listed = found?.model_price;
    if (listed?.input_mtok === undefined) return undefined;
    const { input_mtok: input, output_mtok: output, cache_read_mtok: cacheRead, cache_write_mtok: cacheWrite } = listed;
    return withDefaults({ input, output, cacheRead, cacheWrite, cacheWrite1h: listed.cache_write_1h_mtok });
  }

  // Looking a model up takes far longer than the sum, and only some models' prices depend on the date.
  return (model, at, { input, cacheRead, cacheWrite, cacheWrite1h, output, count }) => {
    const [days = new Map<number, Rates | undefined>(), day] = [known.get(model), Math.floor(at / DAY_MS)];
    if (!days.has(day))
      known.set(
        model,
        days.set(day, days.size > 0 && !varying.has(model) ? [...days.values()][0] : lookUp(model, day)),
      );
    const rates = days.get(day);
    if (!rates) return undefined;
    const size = (input + cacheRead + cacheWrite) / count;
    const writing =
      (cacheWrite - cacheWrite1h) * rateAt(rates.cacheWrite, size) + cacheWrite1h * rateAt(rates.cacheWrite1h, size);
    return (
      (input * rateAt(rates.input, size) +
        cacheRead * rateAt(rates.cacheRead, size) +
        writing +
        output * rateAt(rates.output, size)) /
      MILLION
    );
  };
}
