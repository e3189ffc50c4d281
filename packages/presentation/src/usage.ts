import type { AccountLimits, Session, SessionUsage, UsageReport, UsageRow } from "@fleet/protocol";
import { NEARLY_FULL_PERCENT } from "@fleet/protocol/internal";
import { plural } from "./sessions.js";
import { duration, timeAhead } from "./time.js";

/** A reading that is younger than this needs no age beside it. */
const FRESH_MS = 60_000;
const SCALES = [
  [1e9, "B"],
  [1e6, "M"],
  [1e3, "k"],
] as const;

/** Such as `812`, `4.1k` and `236M`. */
export function tokenCount(count: number): string {
  const [size, letter] = SCALES.find(([scale]) => count >= scale * 0.9995) ?? [1, ""];
  return `${(count / size).toFixed(size > 1 && count / size < 99.95 ? 1 : 0)}${letter}`;
}

const dollars = (cost: number): string => (cost > 0 && cost < 0.005 ? "<$0.01" : `$${cost.toFixed(2)}`);

/** A plus marks a cost that leaves something out. */
export const costWords = ({ pricedCost, unpriced, total }: UsageRow): string =>
  unpriced.tokens === 0 ? dollars(pricedCost) : unpriced.tokens === total ? "unknown" : `${dollars(pricedCost)}+`;

export const skippedWords = (skipped: number): string[] =>
  skipped > 0 ? [`${plural(skipped, "file")} could be read only in part or not at all.`] : [];

export function usageNotes({ total: { unpriced }, skipped }: UsageReport): string[] {
  const leftOut = `It leaves out ${tokenCount(unpriced.tokens)} tokens of ${unpriced.models.join(", ")}, for which fleet knows no price. Add yours to prices.json in fleet's folder.`;
  return [
    ["Cost is an estimate at API prices.", unpriced.tokens > 0 && leftOut].filter(Boolean).join(" "),
    ...skippedWords(skipped),
  ];
}

const percentOf = ({ contextTokens, contextWindow }: SessionUsage): number | undefined =>
  contextTokens !== null && contextWindow ? Math.floor((contextTokens / contextWindow) * 100) : undefined;

/** Such as `context 41%` and `$1.20`. */
export function usageWords({ usage }: Pick<Session, "usage">): string[] {
  if (!usage) return [];
  const [percent, { contextTokens, cost }] = [percentOf(usage), usage];
  const context = percent === undefined ? contextTokens && `${tokenCount(contextTokens)} tokens` : `${percent}%`;
  return [...(context ? [`context ${context}`] : []), ...(cost === null ? [] : [dollars(cost)])];
}

/** For a row: the context, once it is nearly full. */
export function fullContextWords({ usage, ended }: Session): string | undefined {
  const percent = usage && !ended ? (percentOf(usage) ?? 0) : 0;
  return percent >= NEARLY_FULL_PERCENT ? `context ${percent}%` : undefined;
}

/** The latest reading of each account, less the windows that have reset since. The fullest comes first. */
export function accountLimits(sessions: readonly Session[], now: number): AccountLimits[] {
  const latest = new Map<string, AccountLimits>();
  for (const { limits, host } of sessions) {
    if (!limits) continue;
    const account = host ? `${host}/${limits.account}` : limits.account;
    const windows = limits.windows
      .filter(({ resetsAt }) => (resetsAt ?? now) >= now)
      .sort((a, b) => b.usedPercent - a.usedPercent);
    if (limits.at >= (latest.get(account)?.at ?? 0)) latest.set(account, { account, at: limits.at, windows });
  }
  const fullest = ({ windows: [first] }: AccountLimits): number => first?.usedPercent ?? 0;
  return [...latest.values()].filter(({ windows }) => windows.length > 0).sort((a, b) => fullest(b) - fullest(a));
}

/** Such as `claude 5h 82%, resets 16:00 (4m ago)`, with at most `most` of its windows. */
export function limitWords({ account, at, windows }: AccountLimits, now: number, most = windows.length): string {
  const each = windows
    .slice(0, most)
    .map(
      ({ name, usedPercent, resetsAt }) =>
        `${name} ${Math.floor(usedPercent)}%${resetsAt ? `, resets ${timeAhead(resetsAt, now)}` : ""}`,
    );
  return `${account} ${each.join("; ")}${now - at < FRESH_MS ? "" : ` (${duration(now - at)} ago)`}`;
}
