import { takesOrders } from "@fleet/adapters/internal";
import { PLUGIN_RETRY_MS } from "@fleet/protocol/internal";
import type { PendingRequest, SessionRecord } from "@fleet/state";
import { NO_OFFER, type Offer } from "../../store/view.js";
import { within } from "../../within.js";
import { checkAnswer, journalAnswer } from "../check.js";
import {
  type Answering,
  adapterNamed,
  type ControlParts,
  type Delivering,
  type Transport,
  Unconfirmed,
} from "../transport.js";
import { Mailboxes } from "./mailboxes.js";

/** Reaches an agent through fleet's plugin inside it. */
export class PluginTransport implements Transport {
  readonly mailboxes: Mailboxes;
  readonly #parts: ControlParts;
  readonly #startedAt = performance.now();

  constructor(parts: ControlParts) {
    this.#parts = parts;
    this.mailboxes = new Mailboxes((sessionId) => parts.pipeline.republish(sessionId));
  }

  /** A command that has just started the observer would otherwise find no plugin connected. */
  async connected({ id, tool }: SessionRecord): Promise<void> {
    const adapter = adapterNamed(this.#parts, tool);
    const left = this.#startedAt + PLUGIN_RETRY_MS + 1000 - performance.now();
    if (adapter && takesOrders(adapter)) await within(left, () => this.mailboxes.of(id));
  }

  offerFor(session: SessionRecord, request: PendingRequest): Offer | undefined {
    if (!request.agentRequestId || !this.ordersFor(session)?.includes("answer")) return undefined;
    const all = adapterNamed(this.#parts, session.tool)?.plugin?.forms?.(request.kind) ?? [];
    const forms = all.filter((form) => form !== "choose" || request.detail?.questions);
    return forms.length > 0 ? { forms, by: "channel", held: request } : undefined;
  }

  async answer(answering: Answering): Promise<void> {
    const { session, request, answer } = answering;
    checkAnswer(answer, this.offerFor(session, request) ?? NO_OFFER);
    let takeBack: (() => void) | undefined;
    try {
      await this.mailboxes.order(session, { type: "answer", request: request.agentRequestId ?? "", answer }, () => {
        takeBack = journalAnswer(this.#parts, answering);
      });
    } catch (error) {
      if (!(error instanceof Unconfirmed)) takeBack?.();
      throw error;
    }
  }

  ordersFor({ id }: SessionRecord): readonly string[] | undefined {
    return this.mailboxes.of(id)?.can;
  }

  deliver({ session, order, onSending }: Delivering): Promise<string | undefined> {
    return this.mailboxes.order(session, order, onSending);
  }
}
