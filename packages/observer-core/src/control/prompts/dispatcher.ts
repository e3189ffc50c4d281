import { takesOrders } from "@fleet/adapters/internal";
import { reportOn } from "@fleet/journal";
import type { Origin, SessionAction } from "@fleet/protocol";
import { isTurnOpen, PROMPT_ARRIVES_MS, type SessionRecord, sameProcess } from "@fleet/state";
import type { Refusal } from "../../store/view.js";
import { within } from "../../within.js";
import { ORDER, refused } from "../refusals.js";
import {
  adapterNamed,
  type ControlParts,
  type Delivering,
  OutOfReach,
  type Transport,
  Unconfirmed,
} from "../transport.js";
import { actionsNow, whyClosed, whyNotNow } from "./actions.js";

const TURN_ENDS_MS = 8000;

export interface Outgoing {
  id: string;
  type: "prompt" | "steer" | "command";
  text: string;
  from: Origin;
  /** Called just before it is sent. If it throws, it is not. */
  onSending?(): void;
}

/** By process, since a session that gets its first prompt may change its id. */
const keyOf = ({ id, process }: SessionRecord): string | number => process?.pid ?? id;
const unconfirmed = ({ cause, remedy }: Refusal): Unconfirmed => new Unconfirmed(cause, { hint: remedy });

/** Carries prompts and interrupts to this machine's sessions by the best transport, and waits to see them take effect. */
export class Dispatcher {
  readonly #parts: ControlParts;
  readonly #transports: readonly Transport[];
  readonly #connected: (session: SessionRecord) => Promise<void>;
  readonly #busy = new Set<string | number>();

  /** `transports` has the best first. `connected` resolves once a session's plugin has had time to find this observer. */
  constructor(
    parts: ControlParts,
    transports: readonly Transport[],
    connected: (session: SessionRecord) => Promise<void>,
  ) {
    this.#parts = parts;
    this.#transports = transports;
    this.#connected = connected;
  }

  actionsOf(session: SessionRecord): SessionAction[] {
    return actionsNow(session, new Set(this.#transports.flatMap((transport) => transport.ordersFor?.(session) ?? [])));
  }

  /** Why no order of this type can reach the session, whatever its state. */
  whyUnreachable(session: SessionRecord, type: string): Refusal | undefined {
    const closed = whyClosed(session);
    if (closed || this.#carriers(session, type).length > 0) return closed;
    if (type === "command") return ORDER.noCommands;
    if (type === "steer" && this.#carriers(session, "prompt").length > 0) return ORDER.noSteering;
    const adapter = adapterNamed(this.#parts, session.tool);
    const label = adapter?.label ?? session.tool;
    const hasPlugin = adapter !== undefined && takesOrders(adapter);
    const hasKeys = adapter?.answers?.[type === "interrupt" ? "interrupt" : "reply"];
    return hasPlugin || hasKeys ? ORDER.noChannel(label, hasPlugin) : ORDER.unsupported(label);
  }

  /** A prompt is on its way to the session. */
  isBusy(session: SessionRecord): boolean {
    return this.#busy.has(keyOf(session));
  }

  /** The session after all its evidence has been read again. */
  async current(session: SessionRecord): Promise<SessionRecord> {
    await this.#connected(session);
    await this.#parts.refresh(session);
    const now = this.#parts.pipeline.store.records.get(session.id);
    if (now) return now;
    throw refused(ORDER.ended);
  }

  /** Resolves once the agent has accepted it. For a `prompt`, only once its event is seen, with the session that has it. */
  async send(session: SessionRecord, { id, type, text, from, onSending }: Outgoing): Promise<string> {
    const { pipeline } = this.#parts;
    const key = keyOf(session);
    if (this.#busy.has(key)) throw refused(ORDER.busy);
    this.#busy.add(key);
    const event = { event: "Reply", request_id: id, reason: type, prompt: text, from };
    let sentAt: number | undefined;
    try {
      await this.#deliver(session, { type, text }, () => {
        onSending?.();
        // A prompt that can't be journalled is not sent.
        pipeline.recordNow([reportOn(session, "user", event)]);
        sentAt = Date.now();
      });
      const taker =
        type === "prompt" ? await this.#seen(PROMPT_ARRIVES_MS, () => this.takerOf(session, id, sentAt)) : session.id;
      if (taker) return taker;
      throw unconfirmed(ORDER.noTurn);
    } catch (error) {
      if (sentAt && !(error instanceof Unconfirmed))
        pipeline.record([reportOn(session, "user", { ...event, failed: true })]);
      throw error;
    } finally {
      this.#busy.delete(key);
    }
  }

  /** The session whose agent has reported this prompt, if one has. */
  takerOf(session: SessionRecord, promptId: string, sentAt = Number.POSITIVE_INFINITY): string | undefined {
    const { records } = this.#parts.pipeline.store;
    if (records.get(session.id)?.prompts.some(({ id, arrivedAt }) => id === promptId && arrivedAt !== null))
      return session.id;
    const isSuccessor = ({ id, process, startedAt, prompt }: SessionRecord): boolean =>
      id !== session.id && sameProcess(process, session.process) && startedAt >= sentAt && prompt !== null;
    return [...records.values()].find(isSuccessor)?.id;
  }

  /** Resolves once the turn has ended, with a sentence on what goes on all the same. */
  async interrupt(session: SessionRecord, from: Origin): Promise<string | undefined> {
    const { pipeline } = this.#parts;
    const calls = session.running.flatMap(({ id }) => id ?? []);
    const onSending = (): void => pipeline.recordNow([reportOn(session, "user", { event: "InterruptSent", from })]);
    const note = await this.#deliver(session, { type: "interrupt", calls }, onSending);
    const ended = await this.#seen(TURN_ENDS_MS, () => {
      const now = pipeline.store.records.get(session.id);
      return now && (!isTurnOpen(now) || now.turnCount > session.turnCount) ? now : undefined;
    });
    if (!ended)
      throw unconfirmed(pipeline.store.records.get(session.id)?.state === "waiting" ? ORDER.dialogStays : ORDER.goesOn);
    return note ?? (ended.subagents.length > 0 ? "Its subagents in the background go on." : undefined);
  }

  #carriers(session: SessionRecord, type: string): Transport[] {
    return this.#transports.filter((transport) => transport.ordersFor?.(session)?.includes(type));
  }

  /** An agent's refusal stands: the next transport is tried only if this one never got to the agent. */
  async #deliver(
    session: SessionRecord,
    order: Delivering["order"],
    onSending: () => void,
  ): Promise<string | undefined> {
    const refusal = this.whyUnreachable(session, order.type) ?? whyNotNow(session, order.type);
    if (refusal) throw refused(refusal);
    const carriers = this.#carriers(session, order.type);
    for (const transport of carriers) {
      try {
        return await transport.deliver?.({ session, order, onSending });
      } catch (error) {
        if (!(error instanceof OutOfReach) || transport === carriers.at(-1)) throw error;
      }
    }
  }

  #seen<T>(milliseconds: number, probe: () => T): Promise<T> {
    return within(milliseconds, probe, 10);
  }
}
