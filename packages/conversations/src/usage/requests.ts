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
    tables.push({
      origin,
      numbers,
      models,
      sessions: owners,
      isCounted: new Uint8Array(numbers.length / REQUEST_LENGTH),
    });
  });
  return tables.sort((a, b) => a.origin.bornAt - b.origin.bornAt || a.origin.changedAt - b.origin.changedAt);
}

/** A request whose record names no model gets that of its session's request that is nearest in time. */
function nearestModel(tables: readonly NamedTable[], session: KeptSession, at: number): string {
  let nearest = Number.POSITIVE_INFINITY;
  let found = UNKNOWN_MODEL;
  for (const { numbers, models, sessions } of tables) {
    for (let row = 0; row < numbers.length; row += REQUEST_LENGTH) {
      const distance = Math.abs((numbers[row + REQUEST.at] ?? 0) - at);
      if (distance >= nearest || sessions[numbers[row + REQUEST.session] ?? 0] !== session) continue;
      const model = models[numbers[row + REQUEST.model] ?? 0];
      if (!model) continue;
      nearest = distance;
      found = model;
    }
  }
  return found;
}

/** Calls `take` once for each request that the agents have recorded. It must copy a request to keep it. */
export function forEachRequest(
  digests: Digests,
  sessions: ReadonlyMap<string, KeptSession>,
  take: (request: Request) => void,
): void {
  const tables = tablesOf(digests, sessions);
  markCounted(tables);
  const bySession = new Map<KeptSession | undefined, NamedTable[]>();
  for (const table of tables)
    for (const session of new Set(table.sessions))
      bySession.get(session)?.push(table) ?? bySession.set(session, [table]);

  // One object serves them all, since making one for each takes longer than summing them up.
  let request: Request | undefined;
  tables.forEach(({ numbers, models, sessions: owners, isCounted }) => {
    for (let row = 0; row < numbers.length; row += REQUEST_LENGTH) {
      const session = owners[numbers[row + REQUEST.session] ?? 0];
      const count = numbers[row + REQUEST.count] ?? 0;
      if (!session || count === 0 || !isCounted[row / REQUEST_LENGTH]) continue;
      const at = numbers[row + REQUEST.at] ?? 0;
      request ??= { session, at, count, model: "", input: 0, cacheRead: 0, cacheWrite: 0, cacheWrite1h: 0, output: 0 };
      request.session = session;
      request.at = at;
      request.count = count;
      request.model =
        models[numbers[row + REQUEST.model] ?? 0] || nearestModel(bySession.get(session) ?? [], session, at);
      request.input = numbers[row + REQUEST.input] ?? 0;
      request.cacheRead = numbers[row + REQUEST.cacheRead] ?? 0;
      request.cacheWrite = numbers[row + REQUEST.cacheWrite] ?? 0;
      request.cacheWrite1h = numbers[row + REQUEST.cacheWrite1h] ?? 0;
      request.output = numbers[row + REQUEST.output] ?? 0;
      take(request);
    }
  });
}
