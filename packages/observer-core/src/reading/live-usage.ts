import { isDeepStrictEqual } from "node:util";
import { accountOf, loadPrices, UsageMeter } from "@fleet/conversations";
import { reportOn } from "@fleet/journal";
import { PricesFile } from "@fleet/protocol";
import { isAtRest, type SessionRecord } from "@fleet/state";
import { readUserFile } from "@fleet/system";
import type { EventPipeline } from "../store/event-pipeline.js";
import type { Faults } from "../store/faults.js";
import type { Sources } from "../store/sources.js";
import { ReadQueue } from "./read-queue.js";
import { hasTurnEnded } from "./turn-end.js";

/** An agent may write a turn's usage just after it has ended the turn. */
const AFTER_TURN_MS = 1000;
const IN_TURN_MS = 10_000;

const isBusy = (session: SessionRecord | undefined): boolean => session?.end === null && !isAtRest(session);

/** Keeps each session's context, cost and rate limits up to date from its transcript. An idle session costs nothing. */
export class LiveUsage {
  readonly #sources: Sources;
  readonly #pipeline: EventPipeline;
  readonly #faults: Faults;
  readonly #meters = new Map<string, UsageMeter>();
  readonly #timers = new Map<string, NodeJS.Timeout>();
  readonly #unread = new ReadQueue((id) => this.#faults.contain("usage", () => this.#read(id)));
  #isClosed = false;

  constructor(sources: Sources, pipeline: EventPipeline, faults: Faults) {
    this.#sources = sources;
    this.#pipeline = pipeline;
    this.#faults = faults;
    pipeline.onChange(({ before, after }, { event }) => event !== "SessionInfo" && this.#note(after, before));
  }

  close(): void {
    this.#isClosed = true;
    this.#unread.close();
  }

  #note(session: SessionRecord, before: SessionRecord | undefined): void {
    const { id, host, turnCount, reportsUsage, end } = session;
    if (end) this.#meters.delete(id);
    if (host !== null || reportsUsage || turnCount === 0) return;
    const hasEnded = hasTurnEnded(session, before);
    // Subagents may work on after their turn has ended.
    if (!hasEnded && (this.#timers.has(id) || !(isBusy(session) || isBusy(before)))) return;
    clearTimeout(this.#timers.get(id));
    const read = (): void => {
      this.#timers.delete(id);
      this.#unread.add(id);
    };
    this.#timers.set(id, setTimeout(read, hasEnded ? AFTER_TURN_MS : IN_TURN_MS).unref());
  }

  async #read(id: string): Promise<void> {
    const { paths, adapters, place } = this.#sources;
    const { records } = this.#pipeline.store;
    const session = records.get(id);
    const adapter = adapters.find(({ name }) => name === session?.tool);
    if (!session || !adapter?.history || session.reportsUsage) return;
    const meter = this.#meters.get(id) ?? new UsageMeter();
    if (!session.end) this.#meters.set(id, meter);
    const prices = () => loadPrices(readUserFile(paths.prices, PricesFile));
    const { usage, limits } = await meter.read(place.home, accountOf(adapter, session.env), session.sessionId, prices);
    const now = records.get(id);
    if (!now || now.reportsUsage || this.#isClosed) return;
    if (!isDeepStrictEqual([usage ?? now.usage, limits ?? now.limits], [now.usage, now.limits]))
      this.#pipeline.record([reportOn(now, "transcript", { event: "SessionInfo", usage, limits })]);
  }
}
