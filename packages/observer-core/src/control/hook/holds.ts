import type { Socket } from "node:net";
import type { HookAnswers } from "@fleet/adapters";
import type { Report } from "@fleet/journal";
import type { HoldMessage } from "@fleet/protocol";
import type { Offer } from "../../store/view.js";

const HEARTBEAT_MS = 1000;

/** A hook that waits for a decision. The request's text and its answer belong to this connection alone. */
export interface Hold {
  sessionId: string;
  /** As the hook sent it, with nothing cut. */
  request: Report;
  answers: HookAnswers;
  /** Fixed when the hook attached. */
  offer: Offer;
  /** The agent shows no dialog meanwhile, so the hook is held only in away mode. */
  needsAway: boolean;
  socket: Socket;
}

const keyOf = (sessionId: string, requestId: string | null): string => `${requestId} ${sessionId}`;
const toLine = (message: HoldMessage): string => `${JSON.stringify(message)}\n`;

export class Holds {
  readonly #held = new Map<string, Hold>();
  readonly #onEnd: (hold: Hold) => void;

  constructor(onEnd: (hold: Hold) => void) {
    this.#onEnd = onEnd;
  }

  get size(): number {
    return this.#held.size;
  }

  get(sessionId: string, requestId: string): Hold | undefined {
    return this.#held.get(keyOf(sessionId, requestId));
  }

  add(hold: Hold, milliseconds: number): void {
    this.#held.set(keyOf(hold.sessionId, hold.request.request_id), hold);
    const heartbeat = setInterval(
      () => hold.socket.writable && hold.socket.write(toLine({ type: "heartbeat" })),
      HEARTBEAT_MS,
    );
    const deadline = setTimeout(() => this.#end(hold), milliseconds);
    hold.socket.once("close", () => {
      clearInterval(heartbeat);
      clearTimeout(deadline);
      this.#end(hold);
    });
  }

  /** Lets the hooks go with no decision, so that their agents' own prompts decide. */
  release(matches: (hold: Hold) => boolean): void {
    for (const hold of [...this.#held.values()].filter(matches)) this.#end(hold);
  }

  decide(hold: Hold, output: string): void {
    this.#end(hold, output);
  }

  /** Always send a decision, even an empty one. Without it the hook assumes that the observer died, and reconnects. */
  #end(hold: Hold, output = ""): void {
    const key = keyOf(hold.sessionId, hold.request.request_id);
    if (this.#held.get(key) !== hold) return;
    this.#held.delete(key);
    if (hold.socket.writable) hold.socket.end(toLine({ type: "decision", output }));
    this.#onEnd(hold);
  }
}
