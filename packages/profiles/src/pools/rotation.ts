import type { Pool } from "@fleet/protocol";
import * as z from "zod";

/** `state.restingUntil`: for each member that has hit a rate limit, when it is next used, in Unix milliseconds. */
const Rests = z.record(z.string(), z.number().catch(0)).catch({});

function restsOf(pool: Pool, now: number): Map<string, number> {
  const rests = Object.entries(Rests.parse(pool.state?.restingUntil));
  return new Map(rests.filter(([name, until]) => until > now && pool.models.includes(name)));
}

/** A rest that ends `now` or earlier is removed. */
export function setRest(pool: Pool, name: string, until: number, now: number): void {
  const rests = [...restsOf(pool, now).set(name, until)].filter(([, end]) => end > now);
  pool.state = { ...pool.state, restingUntil: rests.length > 0 ? Object.fromEntries(rests) : undefined };
}

export interface Claim {
  name: string;
  /** All remaining members are resting, and this one's rest ends first. */
  isResting: boolean;
}

/** Takes the next member that is not in `tried`, and moves the pool on to it. The caller must hold the file's lock. */
export function claimNext(pool: Pool, tried: ReadonlySet<string>, now: number): Claim | undefined {
  const rests = restsOf(pool, now);
  const last = pool.state?.lastIndex ?? -1;
  const members = pool.models.map((name, index) => ({ name, index, restsUntil: rests.get(name) ?? 0 }));
  const inTurn = [...members.filter(({ index }) => index > last), ...members.filter(({ index }) => index <= last)];
  const [next] = inTurn.filter(({ name }) => !tried.has(name)).sort((a, b) => a.restsUntil - b.restsUntil);
  if (!next) return undefined;
  pool.state = { ...pool.state, lastIndex: next.index };
  return { name: next.name, isResting: next.restsUntil > 0 };
}
