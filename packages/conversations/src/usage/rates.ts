import * as z from "zod";

const MILLION = 1_000_000;

export interface Counts {
  input: number;
  cacheRead: number;
  cacheWrite: number;
  cacheWrite1h: number;
  output: number;
  /** How many requests they sum up. */
  count: number;
}

const Rate = z.union([
  z.number(),
  z.object({ base: z.number(), tiers: z.array(z.object({ start: z.number(), price: z.number() })) }),
]);
type Rate = z.infer<typeof Rate>;

/** US dollars for a million tokens. */
export const Rates = z.object({ input: Rate, output: Rate, cacheRead: Rate, cacheWrite: Rate, cacheWrite1h: Rate });
export type Rates = z.infer<typeof Rates>;

/** A model with no price for its cache is charged as for other input. */
export const withDefaults = ({
  input = 0,
  output = 0,
  cacheRead = input,
  cacheWrite = input,
  cacheWrite1h = cacheWrite,
}: Partial<Rates>): Rates => ({ input, output, cacheRead, cacheWrite, cacheWrite1h });

/** A request above a tier's start pays that tier's price for all of its tokens. */
function rateAt(rate: Rate, size: number): number {
  if (typeof rate === "number") return rate;
  let price = rate.base;
  for (const tier of rate.tiers) if (size > tier.start) price = tier.price;
  return price;
}

/** US dollars. */
export function costAt(rates: Rates, { input, cacheRead, cacheWrite, cacheWrite1h, output, count }: Counts): number {
  const size = (input + cacheRead + cacheWrite) / count;
  const writing =
    (cacheWrite - cacheWrite1h) * rateAt(rates.cacheWrite, size) + cacheWrite1h * rateAt(rates.cacheWrite1h, size);
  const reading = input * rateAt(rates.input, size) + cacheRead * rateAt(rates.cacheRead, size);
  return (reading + writing + output * rateAt(rates.output, size)) / MILLION;
}

/** Costs are added up in whole billionths of a dollar, since a sum of fractions depends on their order. */
export const billionths = (dollars: number): number => Math.round(dollars * 1e9);
/** To six decimals. */
export const dollarsOf = (sum: number): number => Math.round(sum / 1000) / 1e6;
