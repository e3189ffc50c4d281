import type { Socket } from "node:net";
import type { Adapter } from "@fleet/adapters";
import { abridge, createIntake } from "@fleet/hook-client/internal";
import { type Answer, type ConfigFile, type ControlCall, FleetError } from "@fleet/protocol";
import { checkMode, parseDuration } from "@fleet/protocol/internal";
import type { Effects } from "../effects/index.js";
import type { PaneViews } from "../evidence/panes.js";
import type { Ledger } from "../ledger.js";
import { reportOn } from "../reports.js";
import { linkOf } from "../state/mirror.js";
import { type PendingRequest, type SessionRecord, sessionKey } from "../state/record.js";
import { NO_OFFER, type Offer } from "../state/view.js";
import { answerText, checkAnswer } from "./check.js";
import { type Hold, Holds } from "./holds.js";
import { BY_KEY, Keys, type Keystroke } from "./keys.js";
import { HOOK, refused } from "./refusals.js";
import { Replier } from "./replies.js";
import { refusalOfUnheld } from "./unheld.js";

type Call<Method> = Extract<ControlCall, { method: Method }>;

export interface DeskParts {
  adapters: readonly Adapter[];
  ledger: Ledger;
  effects: Effects;
  config(): ConfigFile;
  /** Takes in every hook and all evidence of a session, in case its user has just answered in the terminal. */
  refresh(session: SessionRecord): Promise<void>;
}

/** Under the timeout that the hook is installed with. */
const LONGEST_HOLD_MS = 23 * 3_600_000;

const gone = (refusal = HOOK.over): FleetError => refused(refusal, 3);

/** Takes the user's answers to pending requests. It never decides anything by itself. */
export class Desk {
  readonly replier: Replier;
  readonly #parts: DeskParts;
  readonly #keys: Keys;
  readonly #holds = new Holds(({ sessionId }) => this.#republish(sessionId));
  /** Requests whose answer is on its way. A second one is refused at once. */
  readonly #taken = new Set<string>();

  constructor(parts: DeskParts) {
    this.#parts = parts;
    this.#keys = new Keys(parts);
    this.replier = new Replier(parts);
    parts.ledger.board.offerOf = (session, request) => ({
      ...this.#offerOf(session, request),
      revision: parts.effects.revisionOf(session, request),
    });
    parts.ledger.onChange(({ after }) => {
      if (this.#holds.size === 0) return;
      const isOver = ({ sessionId, request }: Hold): boolean =>
        sessionId === after.id && !after.requests.some(({ id }) => id === request.request_id);
      this.#holds.release(isOver);
    });
  }

  setAway(isAway: boolean): void {
    this.#parts.ledger.isAway = isAway;
    if (!isAway) this.#holds.release(({ needsAway }) => needsAway);
  }

  /** The user is on the way to this session's terminal, where its own dialog must be showing. */
  letGo(sessionId: string): void {
    this.#holds.release((hold) => hold.needsAway && hold.sessionId === sessionId);
  }

  async see(views: PaneViews): Promise<void> {
    for (const sessionId of await this.#keys.see(views)) this.#republish(sessionId);
  }

  /** Records a hook's request, and returns whether the hook is to wait. */
  hold({ payload, at, isRecorded, ...header }: Call<"hold">, socket: Socket): boolean {
    const { adapters, ledger, config } = this.#parts;
    const reports = createIntake(adapters).fromHook(header, payload, Math.floor(Math.min(at, Date.now())));
    // The client then leaves it in the inbox, where it is counted.
    if (typeof reports === "string") throw new FleetError(`The input is ${reports}.`);
    if (!isRecorded) ledger.record(reports.map(abridge));
    const request = reports.find(({ request_id }) => request_id === header.request);
    const answers = adapters.find(({ name }) => name === header.tool && name === request?.tool)?.answers?.hook;
    const session = request && ledger.board.records.get(sessionKey(request));
    const pending = session?.requests.find(({ id, via }) => id === header.request && via === "hook");
    if (!request || !answers || !session || !pending || this.#holds.get(session.id, header.request)) return false;

    const { away } = config();
    const needsAway = session.headless || answers.hidesPrompt(request);
    if ((needsAway && !ledger.isAway) || (session.headless && !away.headless)) return false;
    const milliseconds = needsAway ? (parseDuration(away.hold) ?? 0) : LONGEST_HOLD_MS;
    const { request_kind, summary, detail } = request;
    const offer: Offer = {
      forms: answers.forms(request),
      by: needsAway ? "away" : "hook",
      modes: answers.modes?.(request, session.modesUsed),
      held: {
        kind: request_kind ?? "input",
        summary: summary ?? pending.summary,
        detail,
        cwd: detail?.cwd ?? pending.cwd,
      },
    };
    this.#holds.add({ sessionId: session.id, request, answers, offer, needsAway, socket }, milliseconds);
    // An earlier observer journalled an answer, and ended before the hook had it.
    const unsent = { event: "Answer", request_id: pending.id, summary: pending.summary, failed: true };
    if (pending.sent !== null) ledger.record([reportOn(session, "user", unsent)]);
    else ledger.publish(session);
    return true;
  }

  async answer({ session: sessionId, request: requestId, answer, from }: Call<"answer">): Promise<void> {
    const { ledger, effects, refresh } = this.#parts;
    const pending = (): { session: SessionRecord; request: PendingRequest } => {
      const session = ledger.board.records.get(sessionId);
      const request = session?.requests.find(({ id }) => id === requestId);
      if (!session || !request) throw gone();
      if (request.sent !== null) throw gone(HOOK.answered);
      return { session, request };
    };
    const key = `${requestId} ${sessionId}`;
    if (this.#taken.has(key)) throw gone(HOOK.answered);
    this.#taken.add(key);
    try {
      const current = (): ReturnType<Keystroke["current"]> => refresh(pending().session).then(pending);
      if (answer.type === "allow" && answer.revision !== undefined) {
        const { session, request } = pending();
        if ((await effects.current(session, request)).revision !== answer.revision) throw refused(HOOK.changed);
      }
      const { session, request } = await current();
      const hold = this.#holds.get(session.id, request.id);
      // What a pane showed at the last look doesn't count: it is read again before any key.
      const offer = hold?.offer ?? this.#explained(session, request, this.#keys.ruledOut(session) ?? BY_KEY);
      if (offer.forms.length === 0) throw refused(offer.refusal ?? HOOK.notOffered);
      checkAnswer(answer, offer.forms, offer.held?.detail?.questions ?? []);
      if (answer.type === "allow") checkMode(answer.mode, offer.modes);
      if (hold) return this.#deliver(hold, session, request, answer, from);
      const sent = { event: "Answer", request_id: request.id, summary: request.summary, from };
      await this.#keys.press(session, {
        choice: answer.type === "allow" ? "allow" : "deny",
        current,
        onSending: () => ledger.recordNow([reportOn(session, "user", { ...sent, reason: answer.type })]),
        // With no reason, it takes the answer back.
        onUnsent: () => ledger.record([reportOn(session, "user", { ...sent, failed: true })]),
      });
    } finally {
      this.#taken.delete(key);
    }
  }

  #deliver(hold: Hold, session: SessionRecord, request: PendingRequest, given: Answer, from: string): void {
    const { ledger } = this.#parts;
    const answer = given.type === "allow" ? { type: given.type, mode: given.mode ?? hold.offer.modes?.[0]?.id } : given;
    const about = { request_id: request.id, summary: request.summary };
    const sent = { event: "Answer", ...about, reason: answer.type, message: answerText(answer), from };
    const closed = { event: "RequestResolved", ...about, failed: answer.type === "deny" };
    const output = JSON.stringify(hold.answers.output(answer, hold.request));
    // An answer that can't be journalled is not sent.
    ledger.recordNow([reportOn(session, "user", sent)]);
    this.#holds.decide(hold, output);
    // With no dialog to race against, the hook's word is final. Otherwise it shows as sent until the agent moves.
    if (hold.needsAway) ledger.record([reportOn(session, "user", closed)]);
  }

  #offerOf(session: SessionRecord, request: PendingRequest): Offer {
    if (request.sent !== null) return NO_OFFER;
    if (session.mirror) return { ...NO_OFFER, refusal: HOOK.linkDown(linkOf(session)) };
    const hold = this.#holds.get(session.id, request.id);
    return hold?.offer ?? this.#explained(session, request, this.#keys.offerOf(session, request));
  }

  /** The offer of a key or, where there is none, the reason why neither a hook nor a key can answer. */
  #explained(session: SessionRecord, request: PendingRequest, byKey: Offer): Offer {
    if (byKey.forms.length > 0) return byKey;
    const adapter = this.#parts.adapters.find(({ name }) => name === session.tool);
    return { ...byKey, refusal: refusalOfUnheld(session, request, adapter, byKey.refusal) };
  }

  #republish(sessionId: string): void {
    const session = this.#parts.ledger.board.records.get(sessionId);
    if (session && session.end === null) this.#parts.ledger.publish(session);
  }
}
