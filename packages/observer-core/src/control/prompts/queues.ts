import { FleetError, type Turn } from "@fleet/protocol";
import { QueueFile } from "@fleet/protocol/internal";
import { type SessionRecord, sameProcess } from "@fleet/state";
import { type FleetPaths, readUserFile, writeUserFile } from "@fleet/system";
import type { EventPipeline } from "../../store/event-pipeline.js";
import { isListed } from "../../store/session-store.js";

export type Queue = QueueFile["queues"][number];
export type Waiting = Queue["prompts"][number];

const MOST_PROMPTS = 100;
/** How long the prompts of a session that has left the list stay readable. */
const KEPT_MS = 7 * 24 * 3_600_000;

const HELD = {
  interrupted: "The turn was interrupted.",
  failed: "The turn failed.",
  cleared: "The conversation was cleared.",
  ended: "The session has ended.",
};

/** The turn that makes a queue wait, if one has gone wrong since the user's last word. */
const badTurn = ({ releasedAt }: Queue, { turns }: SessionRecord): Turn | undefined =>
  turns.find(({ endedAt, outcome }) => endedAt !== null && endedAt >= releasedAt && outcome !== "done");

/** Why a queue waits for the user's word. */
export function whyHeld(queue: Queue, session: SessionRecord | undefined): string | null {
  if (!session || session.end) return HELD.ended;
  const turn = badTurn(queue, session);
  return queue.held ?? (turn ? HELD[turn.outcome === "interrupted" ? "interrupted" : "failed"] : null);
}

/** The queues of all sessions. Every change is on disk before it takes effect. */
export class Queues {
  readonly #path: string;
  readonly #pipeline: EventPipeline;
  #queues: Map<string, Queue> | undefined;

  constructor(paths: FleetPaths, pipeline: EventPipeline) {
    this.#path = paths.queue;
    this.#pipeline = pipeline;
  }

  /** Throws while the file doesn't parse, so that the prompts in it are never written over. */
  load(): ReadonlyMap<string, Queue> {
    this.#queues ??= new Map(readUserFile(this.#path, QueueFile).queues.map((queue) => [queue.session, queue]));
    return this.#queues;
  }

  of(sessionId: string): Queue | undefined {
    return this.#queues?.get(sessionId);
  }

  add(session: SessionRecord, prompt: Waiting, position: "first" | "last", change: Partial<Queue> = {}): void {
    const { id, process } = session;
    const { name } = this.#pipeline.store.view(session);
    const queue = this.load().get(id) ?? {
      session: id,
      name,
      process,
      releasedAt: Date.now(),
      held: null,
      prompts: [],
    };
    if (queue.prompts.length >= MOST_PROMPTS)
      throw new FleetError(`Its queue is full, with ${MOST_PROMPTS} prompts.`, {
        hint: "Remove some with `fleet queue`.",
      });
    const index = position === "last" ? -1 : queue.prompts.findIndex(({ isHandedOver }) => !isHandedOver);
    this.#save({
      ...queue,
      ...change,
      prompts: queue.prompts.toSpliced(index < 0 ? queue.prompts.length : index, 0, prompt),
    });
  }

  amend(sessionId: string, change: Partial<Queue>): void {
    const queue = this.of(sessionId);
    if (queue) this.#save({ ...queue, ...change });
  }

  /** Returns those that were removed. */
  remove(sessionId: string, matches: (prompt: Waiting) => boolean): Waiting[] {
    const prompts = this.load().get(sessionId)?.prompts ?? [];
    const removed = prompts.filter(matches);
    if (removed.length > 0) this.amend(sessionId, { prompts: prompts.filter((prompt) => !removed.includes(prompt)) });
    return removed;
  }

  markHandedOver(sessionId: string, id: string, isHandedOver: boolean, change: Partial<Queue> = {}): void {
    const prompts = this.of(sessionId)?.prompts.map((prompt) =>
      prompt.id === id ? { ...prompt, isHandedOver } : prompt,
    );
    this.amend(sessionId, { prompts, ...change });
  }

  /** Keeps a queue in step with its session, which may be cleared, forgotten, or have more turns than a record keeps. */
  follow(queue: Queue): void {
    const { records } = this.#pipeline.store;
    const session = records.get(queue.session);
    if (session && !session.end) {
      const turn = badTurn(queue, session);
      // The latest turn's outcome may still be corrected.
      if (!queue.held && turn && turn !== session.turns.at(-1))
        this.amend(session.id, { held: whyHeld(queue, session) });
      if (session.process && !sameProcess(session.process, queue.process))
        this.amend(session.id, { process: session.process });
      return;
    }
    const next = [...records.values()].find(({ process, end }) => !end && sameProcess(process, queue.process));
    if (next) {
      const prompts = [...queue.prompts, ...(this.of(next.id)?.prompts ?? [])].map((each) => ({
        ...each,
        isHandedOver: false,
      }));
      this.#save({ ...queue, prompts: [] }, { ...queue, session: next.id, held: HELD.cleared, prompts });
    } else if (!session && queue.prompts.every(({ at }) => Date.now() - at > KEPT_MS))
      this.amend(queue.session, { prompts: [] });
  }

  #save(...changed: Queue[]): void {
    const all = new Map([...this.load(), ...changed.map((queue) => [queue.session, queue] as const)]);
    const queues = [...all.values()].filter(({ prompts }) => prompts.length > 0);
    writeUserFile(this.#path, { queues });
    this.#queues = new Map(queues.map((queue) => [queue.session, queue]));
    for (const { session } of changed) {
      const record = this.#pipeline.store.records.get(session);
      if (record && isListed(record)) this.#pipeline.publish(record);
    }
  }
}
