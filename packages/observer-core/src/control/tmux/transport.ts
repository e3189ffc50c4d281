import type { Origin, SessionAction } from "@fleet/protocol";
import { isAtRest, type PendingRequest, type SessionRecord } from "@fleet/state";
import { paneAddress } from "@fleet/terminals/internal";
import type { PaneViews } from "../../evidence/panes.js";
import { reportOn } from "../../store/own-events.js";
import { declined, type Offer } from "../../store/view.js";
import { checkAnswer } from "../check.js";
import { PANE } from "../refusals.js";
import { type Answering, adapterNamed, type ControlParts, type Transport } from "../transport.js";
import { BY_KEY, Keys } from "./keys.js";
import { Replier } from "./replies.js";

/** Answers and prompts by typing into the agent's own tmux pane. */
export class TmuxTransport implements Transport {
  readonly #parts: ControlParts;
  readonly #keys: Keys;
  readonly #replier: Replier;

  constructor(parts: ControlParts) {
    this.#parts = parts;
    this.#keys = new Keys(parts);
    this.#replier = new Replier(parts);
  }

  /** Updates the offers from the latest views of the waiting sessions' panes. */
  async see(views: PaneViews): Promise<void> {
    for (const sessionId of await this.#keys.see(views)) this.#parts.pipeline.republish(sessionId);
  }

  offerFor(session: SessionRecord, request: PendingRequest): Offer | undefined {
    if (!adapterNamed(this.#parts, session.tool)?.answers?.keys) return undefined;
    if (!paneAddress(session.env)) return declined(PANE.notInTmux);
    if (!this.#parts.config().evidence.pane) return declined(PANE.notRead);
    return { ...this.#keys.lastOffer(session, request), mayBeStale: true };
  }

  async answer({ session, request, answer, from, current }: Answering): Promise<void> {
    const { pipeline } = this.#parts;
    checkAnswer(answer, BY_KEY);
    const sent = { event: "Answer", request_id: request.id, summary: request.summary, from };
    await this.#keys.press(session, {
      choice: answer.type === "allow" ? "allow" : "deny",
      current,
      onSending: () => pipeline.recordNow([reportOn(session, "user", { ...sent, reason: answer.type })]),
      // An Answer event with no reason takes the answer back.
      onUnsent: () => pipeline.record([reportOn(session, "user", { ...sent, failed: true })]),
    });
  }

  actionsFor(session: SessionRecord): SessionAction[] | undefined {
    if (!adapterNamed(this.#parts, session.tool)?.answers?.reply) return undefined;
    return paneAddress(session.env) && isAtRest(session) && !session.end && session.reason !== "found"
      ? ["prompt"]
      : [];
  }

  prompt(session: SessionRecord, text: string, from: Origin): Promise<void> {
    return this.#replier.send(session, text, from);
  }
}
