import type { AlwaysRule, Answer, AnswerForm, RequestDetail, RequestKind } from "@fleet/protocol";
import type { Json } from "./hook-setup.js";
import type { Place } from "./place.js";

/** What fleet asks of an agent, on the user's word. No order names a tool, a mode or a model. */
export type Order =
  | { type: "prompt" | "steer" | "command"; text: string }
  /** `calls` has the ids of the calls that are running. */
  | { type: "interrupt"; calls: string[] }
  /** `request` is the `agent_request_id` of its event. */
  | { type: "answer"; request: string; answer: Answer };

/** Code that runs inside the agent, beside its hooks, and takes fleet's orders. All files in its folder are fleet's. */
export interface PluginSetup {
  folder(place: Place): string;
  /** The path of `source` within the folder. */
  module: string;
  /**
   * The body of an ES module. fleet puts `takeOrders(agent, io)` before it, which never throws or keeps the agent alive.
   * - `agent.session()` gives the id of the session on screen. An order for another is refused.
   * - `agent.orders` has a function for each type of `Order` that it takes. It throws to refuse, and may return a
   *   sentence for the user.
   * - It returns `{ moved(), stop() }`. Call `moved` when another session has come on screen.
   */
  source: string;
  /** For a module that can't import from Node. It passes `io` itself: `read(file)`, `post(socket, path, body)`, `sleep(ms)`. */
  withoutNode?: boolean;
  /** JSON files that the agent needs beside it, by their path within the folder. */
  manifests?: Record<string, Json>;
  /** For an agent that loads only what a JSON file lists: that file, the key of the list, and the item to add. */
  list?: { file(place: Place): string; key: string; item: string };
  /** The oldest version of the agent that is known to load it. */
  since?: string;
  /** The answers that its `answer` order takes for a request of this kind. */
  forms?(kind: RequestKind): AnswerForm[];
  /** If a setting of the user's keeps it out: a sentence on what that costs, and how to change it. */
  keptOut?(place: Place, readJson: (path: string) => unknown): string | undefined;
}

/** A JSON-RPC connection to a daemon. */
export interface DaemonPeer {
  call(method: string, params: Json): Promise<unknown>;
  notify(method: string): void;
  reply(id: string | number, result: Json): void;
}

/** A request or a notification from a daemon. */
export interface DaemonMessage {
  id?: string | number;
  method: string;
  params?: unknown;
}

/** What a daemon asks its clients about one call. */
export interface DaemonRequest {
  /** The call's `tool_use_id`. */
  callId: string;
  forms: AnswerForm[];
  /** Shown in place of what the hook has told, since this is what gets approved. */
  detail: Partial<RequestDetail>;
  always?: AlwaysRule;
}

/** For an agent whose terminals are clients of a daemon, which speaks JSON-RPC over a WebSocket on a Unix socket. */
export interface Daemon {
  /** When a session was made, if its id tells. It ties a session to the terminal that started just before. */
  createdAt?(sessionId: string): number | undefined;
  socket(place: Place, transcriptPath: string | undefined): string;
  /** Called once on each new connection. */
  greet(peer: DaemonPeer): Promise<void>;
  /** The sessions that terminals have opened in this folder and that it still holds, on screen or not. */
  sessionsIn(peer: DaemonPeer, folder: string): Promise<string[]>;
  /** Takes `prompt`, `steer` and `interrupt`. It throws to refuse, and may return a sentence for the user. */
  obey(peer: DaemonPeer, sessionId: string, order: Order): Promise<string | undefined>;
  /** Asks for a session's requests, the open ones included. */
  watch(peer: DaemonPeer, sessionId: string): Promise<void>;
  requestIn(message: DaemonMessage): DaemonRequest | undefined;
  /** The id of the request that this message closes, if it closes one. */
  closedBy(message: DaemonMessage): string | number | undefined;
  answer(peer: DaemonPeer, request: DaemonMessage, answer: Answer): Promise<void>;
}
