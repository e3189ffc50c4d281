import type { Adapter, Order, Place } from "@fleet/adapters";
import { type Answer, type ConfigFile, FleetError, type Origin } from "@fleet/protocol";
import type { PendingRequest, SessionRecord } from "@fleet/state";
import type { ProcessInspector } from "@fleet/system";
import type { EventPipeline } from "../store/event-pipeline.js";
import type { Faults } from "../store/faults.js";
import type { Offer } from "../store/view.js";

/** The user's answer to one request. */
export interface Answering {
  answer: Answer;
  from: Origin;
  session: SessionRecord;
  request: PendingRequest;
  /** The session and its request after all evidence has been read again. Throws once the request is over. */
  current(): Promise<{ session: SessionRecord; request: PendingRequest }>;
}

/** One way to reach an agent. */
export interface Transport {
  /** How it could answer a request, or why it can't just now. Undefined if it can't reach that request at all. */
  offerFor(session: SessionRecord, request: PendingRequest): Offer | undefined;
  /** Checks the answer against the request, and sends it. */
  answer(answering: Answering): Promise<void>;
  /** The orders that it can carry to a session, whatever its state. Undefined if it can't reach that session at all. */
  ordersFor?(session: SessionRecord): readonly string[] | undefined;
  /** Resolves once the agent has accepted the order, with a sentence for the user if there is more to say. */
  deliver?(delivery: Delivering): Promise<string | undefined>;
}

/** One order on its way. */
export interface Delivering {
  session: SessionRecord;
  order: Exclude<Order, { type: "answer" }>;
  /** Called just before the step that can't be taken back. If it throws, nothing is sent. */
  onSending(): void;
}

/** Thrown by a transport that has sent nothing and lets the next one try. */
export class OutOfReach extends FleetError {}

/** Thrown where the agent may have got the order all the same. */
export class Unconfirmed extends FleetError {}

/** What the transports of this machine work with. */
export interface ControlParts {
  adapters: readonly Adapter[];
  place: Place;
  pipeline: EventPipeline;
  processes: ProcessInspector;
  faults: Faults;
  config(): ConfigFile;
  /** Takes in every hook and all evidence of a session, in case its user has just answered in the terminal. */
  refresh(session: SessionRecord): Promise<void>;
}

export const adapterNamed = ({ adapters }: Pick<ControlParts, "adapters">, tool: string): Adapter | undefined =>
  adapters.find(({ name }) => name === tool);
