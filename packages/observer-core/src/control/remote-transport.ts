import type { PendingRequest, SessionRecord } from "@fleet/state";
import { type Hosts, outOfReach } from "../hosts/index.js";
import { declined, type Offer } from "../store/view.js";
import { checkApproval } from "./check.js";
import type { Answering, Transport } from "./transport.js";

/** Hands answers to the observer of the session's own machine, which makes its own checks. */
export class RemoteTransport implements Transport {
  readonly #hosts: Hosts;

  constructor(hosts: Hosts) {
    this.#hosts = hosts;
  }

  offerFor(session: SessionRecord, { id }: PendingRequest): Offer | undefined {
    const request = session.mirror?.requests.find((each) => each.id === id);
    if (!request) return undefined;
    if (!this.#hosts.reaches(session)) return declined(outOfReach(session));
    return { forms: request.forms, by: request.by, modes: request.modes, always: request.always, mayBeStale: true };
  }

  async answer({ session, request, answer, from }: Answering): Promise<void> {
    if (answer.type === "allow") checkApproval(answer, this.offerFor(session, request));
    await this.#hosts.forward(session, { method: "answer", session: session.id, request: request.id, answer, from });
  }
}
