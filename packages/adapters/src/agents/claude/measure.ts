import type { EventInput } from "@fleet/protocol";
import * as z from "zod";
import { isoTime, lenient } from "../../helpers/index.js";

const figure = lenient(z.number());

/** What the mod passes on of `session.measure`. The limits are empty without a subscription. */
export const Measure = z.object({
  context: lenient(z.object({ tokens: figure, window: figure })),
  cost: lenient(z.object({ usd: figure })),
  rateLimits: lenient(z.array(z.object({ kind: z.string(), percentUsed: z.number(), resetsAt: lenient(isoTime) }))),
});

const WINDOW_NAMES = new Map([
  ["five_hour", "5h"],
  ["seven_day", "7d"],
]);

export function measured({ context, cost, rateLimits }: z.infer<typeof Measure>, at: number): EventInput {
  const windows = (rateLimits ?? []).map(({ kind, percentUsed, resetsAt }) => ({
    name: WINDOW_NAMES.get(kind) ?? kind.replaceAll("_", " "),
    usedPercent: percentUsed,
    resetsAt,
  }));
  return {
    event: "SessionInfo",
    usage: { contextTokens: context?.tokens ?? null, contextWindow: context?.window ?? null, cost: cost?.usd ?? null },
    limits: windows.length > 0 ? { at, windows } : undefined,
  };
}
