import type { Origin, Session, SessionAction } from "@fleet/protocol";
import { checkMode } from "@fleet/protocol/internal";
import type { PendingRequest, SessionRecord } from "@fleet/state";
import { type Hosts, outOfReach } from "../hosts/index.js";
import { declined, type Offer } from "../store/view.js";
import type { Answering, Transport } from "./transport.js";

/** Release 0.1 sends no `actions`. It takes a prompt for a session that rests in tmux. */
const takesPromptInFirstRelease = ({ terminal, state, reason }: Session): boolean =>
  terminal?.kind === "tmux" && ((state === "idle" && reason !== "found") || (state === "failed" && reason !== "crash"));

/** Hands answers and prompts to the observer of the session's own machine, which makes its own checks. */
export class RemoteTransport implements Transport {
  readonly #hosts: Hosts;

  constructor(hosts: Hosts) {
    this.#hosts = hosts;
  }

  offerFor(session: SessionRecord, { id }: PendingRequest): Offer | undefined {
    const request = session.mirror?.requests.find((each) => each.id === id);
    if (!request) return undefined;
    if (!this.#hosts.reaches(session)) return declined(outOfReach(session));
    return { forms: request.forms, by: request.by, modes: request.modes, mayBeStale: true };
  }

  async answer({ session, request, answer, from }: Answering): Promise<void> {
    if (answer.type === "allow") checkMode(answer.mode, this.offerFor(session, request)?.modes);
    await this.#hosts.forward(session, { method: "answer", session: session.id, request: request.id, answer, from });
  }

  actionsFor(session: SessionRecord): SessionAction[] | undefined {
    const { mirror } = session;
    if (!mirror) return undefined;
    if (!this.#hosts.reaches(session)) return [];
    return mirror.actions ?? (takesPromptInFirstRelease(mirror) ? ["prompt"] : []);
  }

  async prompt(session: SessionRecord, text: string, from: Origin): Promise<void> {
    await this.#hosts.forward(session, { method: "send", session: session.id, text, from });
  }
}
