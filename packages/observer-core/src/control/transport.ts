import type { Adapter } from "@fleet/adapters";
import type { Answer, ConfigFile, Origin, SessionAction } from "@fleet/protocol";
import type { PendingRequest, SessionRecord } from "@fleet/state";
import type { ProcessInspector } from "@fleet/system";
import type { EventPipeline } from "../store/event-pipeline.js";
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
  /** What it can do with a session now. Undefined if it can't reach that session at all. */
  actionsFor?(session: SessionRecord): SessionAction[] | undefined;
  /** Resolves once a new turn has begun. */
  prompt?(session: SessionRecord, text: string, from: Origin): Promise<void>;
}

/** What the transports of this machine work with. */
export interface ControlParts {
  adapters: readonly Adapter[];
  pipeline: EventPipeline;
  processes: ProcessInspector;
  config(): ConfigFile;
  /** Takes in every hook and all evidence of a session, in case its user has just answered in the terminal. */
  refresh(session: SessionRecord): Promise<void>;
}

export const adapterNamed = ({ adapters }: Pick<ControlParts, "adapters">, tool: string): Adapter | undefined =>
  adapters.find(({ name }) => name === tool);
