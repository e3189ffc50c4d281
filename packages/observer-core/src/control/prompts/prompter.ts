import { randomUUID } from "node:crypto";
import { reportOn } from "@fleet/journal";
import { type ControlCall, FleetError, type Origin, type PromptReceipt, type QueuedPrompt } from "@fleet/protocol";
import { messageOf, resetOf } from "@fleet/protocol/internal";
import { isAtRest, PROMPT_ARRIVES_MS, type SessionRecord } from "@fleet/state";
import { within } from "../../within.js";
import { refused } from "../refusals.js";
import { type ControlParts, Unconfirmed } from "../transport.js";
import type { Dispatcher } from "./dispatcher.js";
import { type Queue, type Queues, type Waiting, whyHeld } from "./queues.js";
import { promptText } from "./text.js";

/** A steering prompt enters at the agent's next step, which a long command can put off for minutes. */
const STEER_WAIT_MS = 1500;
/** A steering prompt that missed its turn begins one of its own, within this time of the turn's end. */
const LATE_STEER_MS = 3000;
const MAY_BE_LOST = "Its agent was not seen to take the first prompt, though it may have.";

type PromptCall = Omit<Extract<ControlCall, { method: "prompt" }>, "method" | "session">;

/** Sends the user's prompts: at once, into the running turn, or from the queue when the session is idle. */
export class Prompter {
  readonly #parts: ControlParts;
  readonly #dispatcher: Dispatcher;
  readonly #queues: Queues;
  /** The sessions whose queues are sending. */
  readonly #sending = new Set<string>();
  #isClosed = false;

  constructor(parts: ControlParts, dispatcher: Dispatcher, queues: Queues) {
    this.#parts = parts;
    this.#dispatcher = dispatcher;
    this.#queues = queues;
    const { pipeline } = parts;
    pipeline.store.queueOf = (session) => {
      const queue = queues.of(session.id);
      return queue ? { queued: queue.prompts.length, queueHeld: whyHeld(queue, session) ?? undefined } : {};
    };
    // Wait for the rest of the batch, in which the next turn may already have begun.
    pipeline.onChange(
      ({ after }, { event }) => (queues.of(after.id) || event === "SessionStart") && setImmediate(() => this.advance()),
    );
  }

  close(): void {
    this.#isClosed = true;
  }

  async prompt(
    given: SessionRecord,
    { text: typed, when, isCommand = false, from }: PromptCall,
  ): Promise<PromptReceipt> {
    const text = promptText(typed, isCommand);
    const session = await this.#dispatcher.current(given);
    const prompt = { id: randomUUID().slice(0, 8), text, from };
    const receipt = (status: string, id = session.id): PromptReceipt => ({
      status,
      id: prompt.id,
      session: id,
      held: this.#heldOf(id),
    });
    if (isCommand) return receipt("ran", await this.#dispatcher.send(session, { ...prompt, type: "command" }));
    const waiting = { ...prompt, at: Date.now(), isHandedOver: false };
    const notBefore = when === "reset" ? resetOf(session, Date.now()) : undefined;
    if (when === "reset" && notBefore === undefined)
      throw new FleetError("It hasn't failed on a limit whose reset is known and still to come.", {
        hint: "Send it now, or queue it.",
      });
    const mustWait = !isAtRest(session) || this.#queues.load().has(session.id) || this.#dispatcher.isBusy(session);
    if (notBefore || (when === "queue" && mustWait)) {
      const refusal = this.#dispatcher.whyUnreachable(session, "prompt");
      if (refusal) throw refused(refusal);
      this.#journal(session, "added", waiting, from);
      this.#queues.add(session, waiting, "last", notBefore ? { notBefore, releasedAt: Date.now(), held: null } : {});
      this.advance();
      return receipt("queued");
    }
    if (when !== "steer" || isAtRest(session))
      return receipt("started", await this.#dispatcher.send(session, { ...prompt, type: "prompt" }));
    await this.#dispatcher.send(session, { ...prompt, type: "steer" });
    // The agent may yet drop it, so it stays in the queue until it is seen.
    this.#queues.add(session, { ...waiting, isHandedOver: true }, "first");
    const hasEntered = await within(STEER_WAIT_MS, () => this.#dispatcher.takerOf(session, prompt.id));
    this.advance();
    return receipt(hasEntered ? "steered" : "handed");
  }

  list(sessionId?: string): QueuedPrompt[] {
    const { store } = this.#parts.pipeline;
    return [...this.#queues.load().values()].flatMap((queue) => {
      if (queue.session !== (sessionId ?? queue.session)) return [];
      const record = store.records.get(queue.session);
      const about = {
        session: queue.session,
        name: record ? store.view(record).name : queue.name,
        held: whyHeld(queue, record),
        notBefore: (queue.notBefore ?? 0) > Date.now() ? queue.notBefore : undefined,
      };
      return queue.prompts.map(({ id, text, at, isHandedOver }) => ({ id, text, at, isHandedOver, ...about }));
    });
  }

  /** A prompt that the agent has been handed can't be taken back, unless its queue has given up on it. */
  remove(sessionId: string, promptId: string | undefined, from: Origin): number {
    const isHeld = this.#heldOf(sessionId) !== null;
    const removed = this.#queues.remove(
      sessionId,
      ({ id, isHandedOver }) => id === (promptId ?? id) && (isHeld || !isHandedOver),
    );
    if (promptId !== undefined && removed.length === 0)
      throw new FleetError("That prompt is not in the queue any more.", {
        hint: "It has been sent or removed.",
        exitCode: 3,
      });
    const session = this.#parts.pipeline.store.records.get(sessionId);
    if (session) for (const prompt of removed) this.#journal(session, "removed", prompt, from);
    return removed.length;
  }

  async resume(given: SessionRecord, from: Origin): Promise<void> {
    const session = await this.#dispatcher.current(given);
    const refusal = this.#dispatcher.whyUnreachable(session, "prompt");
    if (refusal) throw refused(refusal);
    const queue = this.#queues.load().get(session.id);
    if (!queue || whyHeld(queue, session) === null) return;
    this.#journal(session, "resumed", undefined, from);
    const prompts = queue.prompts.map((prompt) => ({
      ...prompt,
      isHandedOver: prompt.isHandedOver && !isAtRest(session),
    }));
    this.#queues.amend(session.id, { held: null, releasedAt: Date.now(), prompts });
    this.advance();
  }

  /** Moves every queue on as far as it can go. */
  advance(): void {
    if (this.#isClosed) return;
    this.#parts.faults.contain("queue.json", () => {
      for (const queue of this.#queues.load().values()) if (!this.#sending.has(queue.session)) this.#advance(queue);
    });
  }

  #advance(before: Queue): void {
    const session = this.#parts.pipeline.store.records.get(before.session);
    if (session) this.#queues.remove(session.id, ({ id }) => this.#dispatcher.takerOf(session, id) !== undefined);
    const kept = this.#queues.of(before.session);
    if (kept) this.#queues.follow(kept);
    const queue = this.#queues.of(before.session);
    const [first] = queue?.prompts ?? [];
    if (
      !session ||
      !queue ||
      !first ||
      whyHeld(queue, session) ||
      (queue.notBefore ?? 0) > Date.now() ||
      !isAtRest(session) ||
      this.#dispatcher.isBusy(session)
    )
      return;
    if (!first.isHandedOver) {
      if (!this.#dispatcher.whyUnreachable(session, "prompt"))
        this.#parts.faults.contain("queue", () => this.#sendFirst(session));
      return;
    }
    const sentAt = session.prompts.find(({ id }) => id === first.id)?.at ?? 0;
    if (Date.now() > Math.max(session.since + LATE_STEER_MS, sentAt + PROMPT_ARRIVES_MS))
      this.#queues.amend(session.id, { held: MAY_BE_LOST });
  }

  async #sendFirst(idle: SessionRecord): Promise<void> {
    const { id } = idle;
    this.#sending.add(id);
    let first: Waiting | undefined;
    try {
      const session = await this.#dispatcher.current(idle);
      first = this.#queues.of(id)?.prompts[0];
      if (this.#isClosed || !first || this.#heldOf(id) || !isAtRest(session) || this.#dispatcher.isBusy(session))
        return;
      const promptId = first.id;
      const onSending = (): void => {
        if (this.#isClosed || this.#queues.of(id)?.prompts[0]?.id !== promptId)
          throw new FleetError("The queue has changed.");
        this.#queues.markHandedOver(id, promptId, true);
      };
      await this.#dispatcher.send(session, { ...first, type: "prompt", onSending });
      if (!this.#isClosed) this.#queues.remove(id, (prompt) => prompt.id === promptId);
    } catch (error) {
      if (this.#isClosed || !first || this.#queues.of(id)?.prompts[0]?.id !== first.id) return;
      const isUnsure = error instanceof Unconfirmed;
      // If the user has begun a turn meanwhile, it goes after that one.
      const isOvertaken = !isUnsure && this.#parts.pipeline.store.records.get(id)?.turnCount !== idle.turnCount;
      this.#queues.markHandedOver(id, first.id, isUnsure, {
        held: isOvertaken ? null : isUnsure ? MAY_BE_LOST : messageOf(error),
      });
    } finally {
      this.#sending.delete(id);
    }
  }

  #heldOf(sessionId: string): string | null {
    const queue = this.#queues.of(sessionId);
    return queue ? whyHeld(queue, this.#parts.pipeline.store.records.get(sessionId)) : null;
  }

  #journal(session: SessionRecord, reason: string, prompt: Waiting | undefined, from: Origin): void {
    const event = { event: "Queue", reason, request_id: prompt?.id, prompt: prompt?.text, from };
    this.#parts.pipeline.recordNow([reportOn(session, "user", event)]);
  }
}
