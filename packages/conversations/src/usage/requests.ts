import type { Catalogue } from "../history/catalogue.js";
import { parseHead, REQUEST, REQUEST_LENGTH } from "../history/digest.js";
import type { KeptSession } from "../history/sessions.js";
import type { Counts } from "./prices.js";

const UNKNOWN_MODEL = "unknown";
const DEEPEST_SUBAGENT = 16;

export interface Request extends Counts {
  at: number;
  model: string;
  session: KeptSession;
}

interface Table {
  numbers: Float64Array;
  models: string[];
  /** Undefined for a subagent whose requests its parent has too. */
  sessions: (KeptSession | undefined)[];
}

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
function tablesOf(
  { heads, store }: Pick<Catalogue, "heads" | "store">,
  sessions: ReadonlyMap<string, KeptSession>,
): Table[] {
  const withRequests = [...heads].filter(([, { models }]) => models.length > 0);
  return withRequests
    .sort(([, a], [, b]) => a.origin.bornAt - b.origin.bornAt || a.origin.changedAt - b.origin.changedAt)
    .flatMap(([name]) => {
      const [headBytes, bytes] = store.sections(name, "head", "requests");
      const head = parseHead(headBytes);
      if (!head || !bytes) return [];
      const owners = head.sessions.map(({ session }) => ownerOf(sessions, `${head.origin.tool}:${session}`));
      return { numbers: new Float64Array(new Uint8Array(bytes).buffer), models: head.models, sessions: owners };
    });
}

const sizeAt = (numbers: Float64Array, row: number): number =>
  (numbers[row + REQUEST.input] ?? 0) +
  (numbers[row + REQUEST.cacheRead] ?? 0) +
  (numbers[row + REQUEST.cacheWrite] ?? 0) +
  (numbers[row + REQUEST.output] ?? 0);

/** Wipes the count of every copy of a request but the largest, which may be in any file. Of equal ones the earliest stays. */
function dropCopies(tables: readonly Table[]): void {
  const kept = new Map<number, number>();
  for (const [index, { numbers, sessions }] of tables.entries()) {
    for (let row = 0; row < numbers.length; row += REQUEST_LENGTH) {
      if (!sessions[numbers[row + REQUEST.session] ?? 0]) continue;
      const key = numbers[row + REQUEST.key] ?? 0;
      const place = kept.get(key);
      if (place !== undefined) {
        const [other, otherRow] = [
          tables[place % tables.length]?.numbers ?? numbers,
          Math.floor(place / tables.length),
        ];
        const lead =
          sizeAt(numbers, row) - sizeAt(other, otherRow) ||
          (other[otherRow + REQUEST.at] ?? 0) - (numbers[row + REQUEST.at] ?? 0);
        if (lead <= 0) {
          numbers[row + REQUEST.count] = 0;
          continue;
        }
        other[otherRow + REQUEST.count] = 0;
      }
      kept.set(key, row * tables.length + index);
    }
  }
}

/** Calls `take` once for each request that the agents have recorded. */
export function forEachRequest(
  catalogue: Pick<Catalogue, "heads" | "store">,
  sessions: ReadonlyMap<string, KeptSession>,
  take: (request: Request) => void,
): void {
  const tables = tablesOf(catalogue, sessions);
  dropCopies(tables);
  const unnamed = new Map<KeptSession, { request: Request; nearest: number }[]>();
  function scan(visit: (request: Request) => void, isWanted: (session: KeptSession) => boolean): void {
    for (const { numbers, models, sessions: owners } of tables) {
      for (let row = 0; row < numbers.length; row += REQUEST_LENGTH) {
        const of = (field: number): number => numbers[row + field] ?? 0;
        const session = owners[of(REQUEST.session)];
        if (!session || !isWanted(session)) continue;
        visit({
          session,
          at: of(REQUEST.at),
          model: models[of(REQUEST.model)] ?? "",
          input: of(REQUEST.input),
          cacheRead: of(REQUEST.cacheRead),
          cacheWrite: of(REQUEST.cacheWrite),
          cacheWrite1h: of(REQUEST.cacheWrite1h),
          output: of(REQUEST.output),
          count: of(REQUEST.count),
        });
      }
    }
  }
  scan(
    (request) => {
      if (request.count === 0) return;
      if (request.model) return take(request);
      const waiting = { request: { ...request, model: UNKNOWN_MODEL }, nearest: Number.POSITIVE_INFINITY };
      unnamed.set(request.session, [...(unnamed.get(request.session) ?? []), waiting]);
    },
    () => true,
  );
  // A request whose record names no model gets that of its session's request that is nearest in time.
  scan(
    ({ session, at, model }) => {
      for (const waiting of model ? (unnamed.get(session) ?? []) : []) {
        const distance = Math.abs(waiting.request.at - at);
        if (distance < waiting.nearest) [waiting.request.model, waiting.nearest] = [model, distance];
      }
    },
    (session) => unnamed.has(session),
  );
  for (const { request } of [...unnamed.values()].flat()) take(request);
}
