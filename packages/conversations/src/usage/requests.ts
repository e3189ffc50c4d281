import type { Catalogue } from "../history/catalogue.js";
import { type Origin, REQUEST, REQUEST_LENGTH } from "../history/digest.js";
import type { KeptSession } from "../history/sessions.js";
import { markCounted, type Table } from "./copies.js";
import type { Counts } from "./rates.js";

const UNKNOWN_MODEL = "unknown";
const DEEPEST_SUBAGENT = 16;

export interface Request extends Counts {
  at: number;
  model: string;
  session: KeptSession;
}

type Digests = Pick<Catalogue, "heads" | "requests">;
type NamedTable = Table<KeptSession> & { models: string[] };

/** Undefined for a subagent whose requests its parent has too. */
function ownerOf(sessions: ReadonlyMap<string, KeptSession>, id: string, depth = 0): KeptSession | undefined {
  const session = sessions.get(id);
  if (session?.isInParent) return undefined;
  return (
    (session?.parent &&
      depth < DEEPEST_SUBAGENT &&
      ownerOf(sessions, `${session.tool}:${session.parent}`, depth + 1)) ||
    session
  );
}

/** A fork's file is made after its original, which therefore keeps the requests that both have. */
function tablesOf({ heads, requests }: Digests, sessions: ReadonlyMap<string, KeptSession>): NamedTable[] {
  const tables: (NamedTable & { origin: Origin })[] = [];
  heads.forEach(({ origin, models, sessions: summaries }, name) => {
    const numbers = requests.get(name);
    if (!numbers?.length) return;
    const owners = summaries.map(({ session }) => ownerOf(sessions, `${origin.tool}:${session}`));
    tables.push({ origin, numbers, models, sessions: owners, isCounted: new Uint8Array(numbers.length / REQUEST_LENGTH) });
  });
  return tables.sort((a, b) => a.origin.bornAt - b.origin.bornAt || a.origin.changedAt - b.origin.changedAt);
}

/** Every copy of a request, or only those that count. One object serves them all, so `visit` must copy it to keep it. */
function scan({ numbers, models, sessions, isCounted }: NamedTable, which: "all" | "counted", visit: (request: Request) => void): void {
  let request: Request | undefined;
  for (let row = 0; row < numbers.length; row += REQUEST_LENGTH) {
    const session = sessions[numbers[row + REQUEST.session] ?? 0];
    if (!session || (which === "counted" && !isCounted[row / REQUEST_LENGTH])) continue;
    request ??= { session, at: 0, model: "", input: 0, cacheRead: 0, cacheWrite: 0, cacheWrite1h: 0, output: 0, count: 0 };
    request.session = session;
    request.at = numbers[row + REQUEST.at] ?? 0;
    request.model = models[numbers[row + REQUEST.model] ?? 0] ?? "";
    request.input = numbers[row + REQUEST.input] ?? 0;
    request.cacheRead = numbers[row + REQUEST.cacheRead] ?? 0;
    request.cacheWrite = numbers[row + REQUEST.cacheWrite] ?? 0;
    request.cacheWrite1h = numbers[row + REQUEST.cacheWrite1h] ?? 0;
    request.output = numbers[row + REQUEST.output] ?? 0;
    request.count = numbers[row + REQUEST.count] ?? 0;
    visit(request);
  }
}

/** Calls `take` once for each request that the agents have recorded. It must copy a request to keep it. */
export function forEachRequest(
  digests: Digests,
  sessions: ReadonlyMap<string, KeptSession>,
  take: (request: Request) => void,
): void {
  const tables = tablesOf(digests, sessions);
  markCounted(tables);
  const unnamed = new Map<KeptSession | undefined, { request: Request; nearest: number }[]>();
  function takeIfNamed(request: Request): void {
    if (request.count === 0) return;
    if (request.model) return take(request);
    const waiting = { request: { ...request, model: UNKNOWN_MODEL }, nearest: Number.POSITIVE_INFINITY };
    unnamed.set(request.session, [...(unnamed.get(request.session) ?? []), waiting]);
  }
  for (const table of tables) scan(table, "counted", takeIfNamed);

  // A request whose record names no model gets that of its session's request that is nearest in time.
  function lendModel({ session, at, model }: Request): void {
    for (const waiting of model ? (unnamed.get(session) ?? []) : []) {
      const distance = Math.abs(waiting.request.at - at);
      if (distance >= waiting.nearest) continue;
      waiting.request.model = model;
      waiting.nearest = distance;
    }
  }
  for (const table of tables) if (table.sessions.some((session) => unnamed.has(session))) scan(table, "all", lendModel);
  for (const { request } of [...unnamed.values()].flat()) take(request);
}
