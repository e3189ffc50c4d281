import { type PendingRequest, type SessionRecord, sameProcess } from "@fleet/state";
import { paneAddress } from "@fleet/terminals/internal";
import type { PaneViews } from "../../evidence/panes.js";
import { declined, type Offer } from "../../store/view.js";
import { checkAnswer, journalAnswer } from "../check.js";
import { PANE, refused } from "../refusals.js";
import { type Answering, adapterNamed, type ControlParts, type Delivering, type Transport } from "../transport.js";
import { pressInterrupt } from "./interrupts.js";
import { BY_KEY, Keys } from "./keys.js";
import { typeReply } from "./replies.js";

/** Answers, prompts and interrupts by typing into the agent's own tmux pane. */
export class TmuxTransport implements Transport {
  readonly #parts: ControlParts;
  readonly #keys: Keys;

  constructor(parts: ControlParts) {
    this.#parts = parts;
    this.#keys = new Keys(parts);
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

  async answer(answering: Answering): Promise<void> {
    const { session, answer, current } = answering;
    checkAnswer(answer, BY_KEY);
    let takeBack: (() => void) | undefined;
    await this.#keys.press(session, {
      choice: answer.type === "allow" ? "allow" : "deny",
      current,
      onSending: () => {
        takeBack = journalAnswer(this.#parts, answering);
      },
      onUnsent: () => takeBack?.(),
    });
  }

  ordersFor(session: SessionRecord): readonly string[] | undefined {
    const { reply, interrupt } = adapterNamed(this.#parts, session.tool)?.answers ?? {};
    if (!reply || !paneAddress(session.env)) return undefined;
    // In a dialog the same key would answer it.
    return interrupt && session.state !== "waiting" ? ["prompt", "interrupt"] : ["prompt"];
  }

  async deliver({ session, order, onSending }: Delivering): Promise<string | undefined> {
    const { reply, interrupt } = adapterNamed(this.#parts, session.tool)?.answers ?? {};
    const sharesPane = [...this.#parts.pipeline.store.records.values()].some(
      ({ id, end, process }) => id !== session.id && !end && sameProcess(process, session.process),
    );
    if (sharesPane) throw refused(PANE.shared);
    if (reply && order.type === "prompt") await typeReply(this.#parts, session, reply, order.text, onSending);
    else if (reply && interrupt) return pressInterrupt(this.#parts, session, { reply, interrupt }, onSending);
  }
}
