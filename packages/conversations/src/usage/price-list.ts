// Apart, so that it is loaded only once there is something to look up. It is part of fleet and never fetched.
import { calcPrice } from "@pydantic/genai-prices";
import newer from "./newer-prices.json" with { type: "json" };
import type { Rates } from "./rates.js";

/** Models that genai-prices doesn't have yet. scripts/newer-prices.mjs writes the file. */
const NEWER = new Map<string, Partial<Rates>>(Object.entries(newer.models));

/** `rates` is missing for a model that the list lacks. */
export function lookUp(model: string, timestamp: Date): { rates?: Partial<Rates>; dependsOnDate: boolean } {
  const found = calcPrice({}, model, { timestamp });
  const dependsOnDate = Array.isArray(found?.model.prices);
  const listed = found?.model_price;
  if (listed?.input_mtok === undefined) return { rates: NEWER.get(model), dependsOnDate };
  const { input_mtok: input, output_mtok: output, cache_read_mtok: cacheRead, cache_write_mtok: cacheWrite } = listed;
  return { rates: { input, output, cacheRead, cacheWrite, cacheWrite1h: listed.cache_write_1h_mtok }, dependsOnDate };
}
