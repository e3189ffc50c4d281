import type { Socket } from "node:net";
import { abridge, createIntake, reportOn } from "@fleet/journal";
import { type ControlCall, FleetError } from "@fleet/protocol";
import { parseDuration } from "@fleet/protocol/internal";
import { type PendingRequest, type SessionRecord, sessionKey } from "@fleet/state";
import type { Offer } from "../../store/view.js";
import { checkAnswer, journalAnswer } from "../check.js";
import { HOOK, refused } from "../refusals.js";
import { type Answering, adapterNamed, type ControlParts, type Transport } from "../transport.js";
import { type Hold, Holds } from "./holds.js";

/** Under the timeout that the hook is installed with. */
const LONGEST_HOLD_MS = 23 * 3_600_000;

/** Answers a request through the hook that waits for it. */
export class HookTransport implements Transport {
  readonly #parts: ControlParts;
  readonly #holds = new Holds(({ sessionId }) => this.#parts.pipeline.republish(sessionId));

  constructor(parts: ControlParts) {
    this.#parts = parts;
    parts.pipeline.onChange(({ after }) => {
      if (this.#holds.size === 0) return;
      const isOver = ({ sessionId, request }: Hold): boolean =>
        sessionId === after.id && !after.requests.some(({ id }) => id === request.request_id);
      this.#holds.release(isOver);
    });
  }

  offerFor(session: SessionRecord, request: PendingRequest): Offer | undefined {
    return this.#holds.get(session.id, request.id)?.offer;
  }

  async answer(answering: Answering): Promise<void> {
    const { session, request, answer: given } = answering;
    const { pipeline } = this.#parts;
    const hold = this.#holds.get(session.id, request.id);
    if (!hold) throw refused(HOOK.left);
    checkAnswer(given, hold.offer);
    const answer =
      given.type === "allow"
        ? {
            type: given.type,
            mode: given.mode ?? hold.offer.modes?.[0]?.id,
            ...(given.always && { always: given.always }),
          }
        : given;
    const closed = {
      event: "RequestResolved",
      request_id: request.id,
      summary: request.summary,
      failed: answer.type === "deny",
    };
    const output = JSON.stringify(hold.answers.output(answer, hold.request));
    journalAnswer(this.#parts, { ...answering, answer });
    this.#holds.decide(hold, output);
    // In away mode no dialog is open, so the answer is final. Otherwise it shows as sent until the agent continues.
    if (hold.needsAway) pipeline.record([reportOn(session, "user", closed)]);
  }

  /** Lets go of the hooks that hide their agents' own dialogs: those of one session, or all. */
  showDialogs(sessionId?: string): void {
    this.#holds.release((hold) => hold.needsAway && hold.sessionId === (sessionId ?? hold.sessionId));
  }

  /** Records a hook's request, and returns whether the hook is to wait. */
  hold({ payload, at, isRecorded, ...header }: Extract<ControlCall, { method: "hold" }>, socket: Socket): boolean {
    const { adapters, pipeline, processes, config } = this.#parts;
    const reports = createIntake(adapters, processes).fromHook(header, payload, Math.floor(Math.min(at, Date.now())));
    // On an error the hook client writes the input to the inbox, where it is counted as skipped.
    if (typeof reports === "string") throw new FleetError(`The input is ${reports}.`);
    if (!isRecorded) pipeline.record(reports.map(abridge));
    const request = reports.find(({ request_id }) => request_id === header.request);
    const answers = adapters.find(({ name }) => name === header.tool && name === request?.tool)?.answers?.hook;
    const session = request && pipeline.store.records.get(sessionKey(request));
    const pending = session?.requests.find(({ id, via }) => id === header.request && via === "hook");
    if (!request || !answers || !session || !pending || this.#holds.get(session.id, header.request)) return false;

    const { away } = config();
    const needsAway = session.headless || answers.hidesPrompt(request);
    if ((needsAway && !pipeline.isAway) || (session.headless && !away.headless)) return false;
    // A daemon tells its clients of the request only once the hook has returned, and then fleet can answer it there.
    if (needsAway && session.inDaemon && !session.headless && adapterNamed(this.#parts, session.tool)?.daemon)
      return false;
    const milliseconds = needsAway ? (parseDuration(away.hold) ?? 0) : LONGEST_HOLD_MS;
    const { request_kind, summary, detail } = request;
    const offer: Offer = {
      forms: answers.forms(request),
      by: needsAway ? "away" : "hook",
      modes: answers.modes?.(request, session.modesUsed),
      always: answers.always?.(request),
      held: {
        kind: request_kind ?? "input",
        summary: summary ?? pending.summary,
        detail,
        cwd: detail?.cwd ?? pending.cwd,
      },
    };
    this.#holds.add({ sessionId: session.id, request, answers, offer, needsAway, socket }, milliseconds);
    // An earlier observer journalled an answer but ended before the hook received it, so take that answer back.
    const unsent = { event: "Answer", request_id: pending.id, summary: pending.summary, failed: true };
    if (pending.sent !== null) pipeline.record([reportOn(session, "user", unsent)]);
    else pipeline.publish(session);
    return true;
  }
}
