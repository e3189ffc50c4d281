import { oneLine, type UsageGrouping, type UsageReport, type UsageRow } from "@fleet/protocol";
import { TITLE_LENGTH } from "@fleet/protocol/internal";
import type { Catalogue } from "../history/catalogue.js";
import { type KeptSession, titleOf } from "../history/sessions.js";
import type { CostOf } from "./prices.js";
import { billionths, dollarsOf } from "./rates.js";
import { forEachRequest, type Request } from "./requests.js";

/** Every time zone's days begin on a quarter of an hour. */
const QUARTER_MS = 900_000;

export interface UsageQuery {
  by: UsageGrouping;
  /** Unix milliseconds. */
  since?: number;
}

const emptyRow = (key: string): UsageRow => ({
  key,
  input: 0,
  cacheRead: 0,
  cacheWrite: 0,
  output: 0,
  total: 0,
  requests: 0,
  cost: 0,
  pricedCost: 0,
  unpriced: { models: [], tokens: 0 },
});

function add(
  row: UsageRow,
  { input, cacheRead, cacheWrite, output, count, model }: Request,
  cost: number | undefined,
): void {
  const total = input + cacheRead + cacheWrite + output;
  row.input += input;
  row.cacheRead += cacheRead;
  row.cacheWrite += cacheWrite;
  row.output += output;
  row.total += total;
  row.requests += count;
  row.pricedCost += billionths(cost ?? 0);
  if (cost !== undefined) return;
  row.unpriced.tokens += total;
  if (!row.unpriced.models.includes(model)) row.unpriced.models.push(model);
}

function localDays(): (request: Request) => string {
  const days = new Map<number, string>();
  return ({ at }) => {
    const quarter = Math.floor(at / QUARTER_MS);
    let day = days.get(quarter);
    if (day === undefined) {
      day = new Date(at - new Date(at).getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
      days.set(quarter, day);
    }
    return day;
  };
}

function withCost(row: UsageRow, isKnown: boolean): UsageRow {
  const pricedCost = dollarsOf(row.pricedCost);
  return { ...row, pricedCost, cost: isKnown ? pricedCost : null };
}

/** Days come in their order, and all else with the largest first. */
export function totalUsage(
  catalogue: Catalogue,
  sessions: ReadonlyMap<string, KeptSession>,
  { by, since = 0 }: UsageQuery,
  costOf: CostOf,
  projectAt: (cwd: string) => string,
): UsageReport {
  const keyOf = {
    day: localDays(),
    project: ({ session: { cwd } }: Request) => (cwd ? projectAt(cwd) : "unknown"),
    tool: ({ session }: Request) => session.tool,
    model: ({ model }: Request) => model,
    session: ({ session }: Request) => session.id,
  }[by];
  const [groups, total] = [new Map<string, UsageRow>(), emptyRow("total")];
  forEachRequest(catalogue, sessions, (request) => {
    if (request.at < since) return;
    const key = keyOf(request);
    const cost = costOf(request.model, request.at, request);
    let row = groups.get(key);
    if (!row) {
      row = emptyRow(key);
      if (by === "session") row.title = oneLine(titleOf(request.session) ?? "", TITLE_LENGTH);
      groups.set(key, row);
    }
    add(row, request, cost);
    add(total, request, cost);
  });
  const rows = [...groups.values()]
    .map((row) => withCost(row, row.unpriced.tokens === 0))
    .sort((a, b) => (by === "day" ? 0 : b.total - a.total) || (a.key < b.key ? -1 : 1));
  return {
    rows,
    total: withCost(total, total.unpriced.tokens < total.total || total.total === 0),
    skipped: catalogue.skipped,
  };
}
