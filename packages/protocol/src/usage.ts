import * as z from "zod";
import { USAGE_GROUPINGS } from "./usage-groupings.js";

/** What a session uses now. Each is null where its agent doesn't tell. */
export const SessionUsage = z.object({
  /** The whole input of its latest request. */
  contextTokens: z.number().nullable(),
  contextWindow: z.number().nullable(),
  /** An estimate in US dollars, at API prices. */
  cost: z.number().nullable(),
});
export type SessionUsage = z.infer<typeof SessionUsage>;

export const LimitWindow = z.object({
  /** Such as `5h` or `7d`. */
  name: z.string().max(40),
  usedPercent: z.number(),
  /** Unix milliseconds. */
  resetsAt: z.number().nullable(),
});
export type LimitWindow = z.infer<typeof LimitWindow>;

/** An account's rate limits, as its agent reported them at the time `at`. */
export const LimitReading = z.object({ at: z.number(), windows: z.array(LimitWindow).max(8) });
export type LimitReading = z.infer<typeof LimitReading>;

export const AccountLimits = LimitReading.extend({
  /** The agent's name, and after it the profile or the folder if that is not the usual one. */
  account: z.string(),
});
export type AccountLimits = z.infer<typeof AccountLimits>;

export const UsageRow = z.object({
  key: z.string(),
  /** For a session: its title. */
  title: z.string().optional(),
  /** Never with cached tokens. */
  input: z.number(),
  cacheRead: z.number(),
  cacheWrite: z.number(),
  /** With reasoning. */
  output: z.number(),
  total: z.number(),
  requests: z.number(),
  /** An estimate in US dollars, at API prices. Null if a model in the row has no known price. */
  cost: z.number().nullable(),
  /** The cost of the part whose prices are known. */
  pricedCost: z.number(),
  /** The rest. */
  unpriced: z.object({ models: z.array(z.string()), tokens: z.number() }),
});
export type UsageRow = z.infer<typeof UsageRow>;

export const UsageGrouping = z.enum(USAGE_GROUPINGS);
export type UsageGrouping = z.infer<typeof UsageGrouping>;

export const UsageReport = z.object({
  rows: z.array(UsageRow),
  /** Its `cost` leaves out what is `unpriced`, and is null only if that is everything. */
  total: UsageRow,
  /** How many files are damaged or of an unknown format, and were read only in part or not at all. */
  skipped: z.number(),
});
export type UsageReport = z.infer<typeof UsageReport>;

/** A session that its agent still keeps. */
export const PastSession = z.object({
  id: z.string(),
  sessionId: z.string(),
  tool: z.string(),
  title: z.string(),
  cwd: z.string().nullable(),
  project: z.string().nullable(),
  branch: z.string().nullable(),
  updatedAt: z.number(),
  /** The latest passage with the words that were searched for. Null with no search. */
  match: z.string().nullable(),
  /** Where that passage is, and those words as they are written there. */
  matchIn: z.enum(["title", "prompt", "answer"]).optional(),
  matchWords: z.string().optional(),
});
export type PastSession = z.infer<typeof PastSession>;

const NO_PRICE = "expected US dollars for a million tokens, such as 2.5";
const price = z.number(NO_PRICE).nonnegative(NO_PRICE);

/** `prices.json`: by model, in US dollars for a million tokens. */
export const PricesFile = z.record(
  z.string(),
  z.strictObject({
    input: price,
    output: price,
    cacheRead: price.optional(),
    cacheWrite: price.optional(),
    cacheWrite1h: price.optional(),
  }),
);
export type PricesFile = z.infer<typeof PricesFile>;
