import type { Answer, ControlCall } from "@fleet/protocol";
import type { PendingRequest, SessionRecord } from "@fleet/state";
import type { Effects } from "../effects/index.js";
import { NO_OFFER, type Offer } from "../store/view.js";
import { formOf } from "./check.js";
import { HOOK, refused } from "./refusals.js";
import { type Answering, adapterNamed, type ControlParts, type Transport } from "./transport.js";
import { refusalOfUnheld } from "./unheld.js";

/** The exit code of a command whose request is not there to be answered. */
const GONE = 3;

/** Passes the user's answers to the first transport that takes them. It never answers by itself. */
export class RequestBroker {
  readonly #parts: ControlParts;
  readonly #effects: Effects;
  readonly #transports: readonly Transport[];
  /** Requests whose answer is on its way. A second one is refused at once. */
  readonly #taken = new Set<string>();

  /** `transports` has the best first. */
  constructor(parts: ControlParts, effects: Effects, transports: readonly Transport[]) {
    this.#parts = parts;
    this.#effects = effects;
    this.#transports = transports;
    const { store } = parts.pipeline;
    store.offerOf = (session, request) => ({
      ...(request.sent === null ? this.#choose(session, request).offer : NO_OFFER),
      revision: effects.revisionOf(session, request),
    });
  }

  async answer({
    session: sessionId,
    request: requestId,
    answer,
    from,
  }: Extract<ControlCall, { method: "answer" }>): Promise<void> {
    const { pipeline, refresh } = this.#parts;
    const pending = (): { session: SessionRecord; request: PendingRequest } => {
      const session = pipeline.store.records.get(sessionId);
      const request = session?.requests.find(({ id }) => id === requestId);
      if (!session || !request) throw refused(HOOK.over, GONE);
      if (request.sent !== null) throw refused(HOOK.answered, GONE);
      return { session, request };
    };
    const current = (): ReturnType<Answering["current"]> => refresh(pending().session).then(pending);
    const key = `${requestId} ${sessionId}`;
    if (this.#taken.has(key)) throw refused(HOOK.answered, GONE);
    this.#taken.add(key);
    try {
      await this.#checkRevision(pending(), answer);
      const { session, request } = await current();
      const { transport, offer } = this.#choose(session, request, answer);
      if (!transport || (offer.refusal && !offer.mayBeStale)) throw refused(offer.refusal ?? HOOK.notOffered);
      await transport.answer({ session, request, answer, from, current });
    } finally {
      this.#taken.delete(key);
    }
  }

  /** Refuses an approval if the files have changed since the user saw them. A remote observer checks its own files. */
  async #checkRevision({ session, request }: Pick<Answering, "session" | "request">, answer: Answer): Promise<void> {
    if (answer.type !== "allow" || answer.revision === undefined || session.mirror) return;
    if ((await this.#effects.current(session, request)).revision !== answer.revision) throw refused(HOOK.changed);
  }

  /** The offers of all transports as one, and the best transport for `answer`. */
  #choose(session: SessionRecord, request: PendingRequest, answer?: Answer): { transport?: Transport; offer: Offer } {
    const all = this.#transports.flatMap((transport) => {
      const offer = transport.offerFor(session, request);
      return offer ? { transport, offer } : [];
    });
    const open = all.filter(({ offer }) => !offer.refusal);
    const { transport, offer = NO_OFFER } =
      open.find((each) => answer && each.offer.forms.includes(formOf(answer))) ?? open[0] ?? all[0] ?? {};
    if (session.mirror) return { transport, offer };
    if (open.length > 0)
      return { transport, offer: { ...offer, forms: [...new Set(open.flatMap((each) => each.offer.forms))] } };
    const refusal = refusalOfUnheld(session, request, adapterNamed(this.#parts, session.tool), offer.refusal);
    return { transport, offer: { ...offer, refusal } };
  }
}
