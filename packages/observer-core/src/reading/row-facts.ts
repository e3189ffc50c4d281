import { reportOn } from "@fleet/journal";
import { type EventInput, oneLine } from "@fleet/protocol";
import { countChanges, TITLE_LENGTH } from "@fleet/protocol/internal";
import type { SessionRecord } from "@fleet/state";
import type { EventPipeline } from "../store/event-pipeline.js";
import type { Faults } from "../store/faults.js";
import { isListed } from "../store/session-store.js";
import type { Sources } from "../store/sources.js";
import { changesIn } from "./changes.js";
import { ReadQueue } from "./read-queue.js";
import { transcriptOf } from "./transcript-of.js";
import { hasTurnEnded } from "./turn-end.js";

/** An agent names its task a moment after the first prompt, and a short turn may be over by then. */
const TITLE_RETRY_MS = 4000;
const TITLE_TRIES = 3;

/**
 * Keeps two things on the rows that no hook tells: the agent's title, and the size of the changes. Each is read when a
 * session begins or a turn ends, so an idle session costs nothing.
 */
export class RowFacts {
  readonly #sources: Sources;
  readonly #pipeline: EventPipeline;
  readonly #faults: Faults;
  readonly #uncounted = new ReadQueue((id) => this.#faults.contain("changes", () => this.#count(id)));
  #isClosed = false;

  constructor(sources: Sources, pipeline: EventPipeline, faults: Faults) {
    this.#sources = sources;
    this.#pipeline = pipeline;
    this.#faults = faults;
    pipeline.onChange(({ before, after }) => this.#note(after, before));
    for (const session of pipeline.store.records.values())
      if (!session.end && !session.changes) this.#note(session, undefined);
  }

  close(): void {
    this.#isClosed = true;
    this.#uncounted.close();
  }

  #note(session: SessionRecord, before: SessionRecord | undefined): void {
    if (this.#isClosed || session.host !== null || !isListed(session)) return;
    const hasEnded = hasTurnEnded(session, before);
    const hasBegun = session.workplace?.beganDirty === null && session.workplace !== before?.workplace;
    if (session.workplace && (hasEnded || hasBegun)) this.#uncounted.add(session.id);
    const isFirstTurn = session.turnCount === 1 && before?.turnCount !== 1;
    if (hasEnded || isFirstTurn) this.#readTitle(session.id, isFirstTurn ? TITLE_TRIES : 1, 0);
  }

  #record(id: string, facts: Partial<EventInput>): void {
    const session = this.#pipeline.store.records.get(id);
    if (session && !this.#isClosed)
      this.#pipeline.record([reportOn(session, "transcript", { event: "SessionInfo", ...facts })]);
  }

  #readTitle(id: string, tries: number, delay: number): void {
    const read = async (): Promise<void> => {
      const session = this.#pipeline.store.records.get(id);
      const adapter = this.#sources.adapters.find(({ name }) => name === session?.tool);
      if (!session || !adapter?.conversation?.title) return;
      const transcript = transcriptOf(session, adapter, this.#sources.place);
      const title = oneLine((typeof transcript !== "string" && (await transcript.title())) || "", TITLE_LENGTH);
      if (title && title !== session.agentTitle) this.#record(id, { agent_title: title });
      if (tries > 1) this.#readTitle(id, tries - 1, TITLE_RETRY_MS);
    };
    setTimeout(() => this.#faults.contain("titles", read), delay).unref();
  }

  async #count(id: string): Promise<void> {
    const { store } = this.#pipeline;
    const session = store.records.get(id);
    if (!session) return;
    const { files, problem } = await changesIn(session, store, this.#sources.place);
    if (problem !== null) return;
    const hasWorked = session.turns.some(({ callCount }) => callCount > 0);
    const beganDirty = files.some(({ older, status }) => older || (status === "deleted" && !hasWorked));
    const isOfLastTurn =
      typeof session.turns.at(-1)?.endedAt === "number" && store.records.get(id)?.turnCount === session.turnCount;
    this.#record(id, {
      ...(isOfLastTurn && { changes: countChanges(files) }),
      ...(session.workplace?.beganDirty === null && { began_dirty: beganDirty }),
    });
  }
}
