import { randomUUID } from "node:crypto";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { Socket } from "node:net";
import { json } from "node:stream/consumers";
import type { Order } from "@fleet/adapters";
import { text } from "@fleet/adapters/helpers";
import { oneLine } from "@fleet/protocol";
import { type SessionRecord, sessionKey } from "@fleet/state";
import * as z from "zod";
import { within } from "../../within.js";
import { ORDER, refused } from "../refusals.js";
import { OutOfReach, Unconfirmed } from "../transport.js";

/** Under the five minutes after which some runtimes give up on a request. */
const LONGEST_POLL_MS = 4 * 60_000;
/** A plugin that has been answered asks again at once. */
const BETWEEN_POLLS_MS = 5000;
const ORDER_DEADLINE_MS = 8000;
const LONGEST_BODY = 64 * 1024;

const Posted = z.object({
  tool: z.string(),
  plugin: z.string(),
  session: text,
  can: z.array(z.string()).catch([]),
  id: text,
  note: text,
  error: text,
});
type Posted = z.infer<typeof Posted>;

export interface Mailbox {
  /** The id of the session that its terminal shows. */
  session: string | undefined;
  can: readonly string[];
  /** Its open request for an order. */
  poll?: ServerResponse;
  /** Another session came on screen between two of its requests. */
  hasMoved?: boolean;
  timer?: NodeJS.Timeout;
}

/** The plugins that wait for orders on the private socket. It speaks HTTP, which is all that some of them can. */
export class Mailboxes {
  /** A plugin obeys only what carries this. */
  readonly key = randomUUID();
  readonly #boxes = new Map<string, Mailbox>();
  readonly #awaited = new Map<string, (result: Posted) => void>();
  readonly #onChange: (sessionId: string) => void;
  readonly #server = createServer((request, response) => this.#take(request, response).catch(() => response.destroy()));

  constructor(onChange: (sessionId: string) => void) {
    this.#onChange = onChange;
  }

  serve(socket: Socket): void {
    this.#server.emit("connection", socket);
  }

  /** Of several terminals that show one session, the latest to connect. */
  of(sessionId: string): Mailbox | undefined {
    return [...this.#boxes.values()].findLast(({ session }) => session === sessionId);
  }

  /** Resolves with the plugin's sentence for the user, if it has one. */
  async order(session: SessionRecord, order: Order, onSending: () => void): Promise<string | undefined> {
    const box = await within(BETWEEN_POLLS_MS, () => this.of(session.id)?.poll && this.of(session.id), 5);
    if (!box) throw new OutOfReach(ORDER.unanswered.cause, { hint: ORDER.unanswered.remedy });
    onSending();
    const id = randomUUID();
    const result = await new Promise<Posted | undefined>((resolve) => {
      this.#awaited.set(id, resolve);
      setTimeout(() => resolve(undefined), ORDER_DEADLINE_MS).unref();
      this.#answer(box, { ...order, id, session: session.sessionId, expiresAt: Date.now() + ORDER_DEADLINE_MS - 1000 });
    });
    this.#awaited.delete(id);
    if (!result) throw new Unconfirmed(ORDER.unanswered.cause, { hint: ORDER.unanswered.remedy });
    if (result.error !== null) throw refused(ORDER.byAgent(oneLine(result.error, 300)));
    return result.note === null ? undefined : oneLine(result.note, 300);
  }

  async #take(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (!(Number(request.headers["content-length"]) <= LONGEST_BODY)) throw new Error("Too long.");
    const posted = Posted.parse(await json(request));
    if (request.url === "/next") return this.#wait(posted, response);
    const box = this.#boxes.get(posted.plugin);
    if (request.url === "/done") this.#awaited.get(posted.id ?? "")?.(posted);
    else if (box?.poll) this.#answer(box, {});
    else if (box) box.hasMoved = true;
    response.end();
  }

  #wait({ tool, plugin, session: session_id, can }: Posted, poll: ServerResponse): void {
    const before = this.#boxes.get(plugin);
    clearTimeout(before?.timer);
    const box: Mailbox = { session: session_id === null ? undefined : sessionKey({ tool, session_id }), can, poll };
    box.timer = setTimeout(() => this.#answer(box, {}), before?.hasMoved ? 0 : LONGEST_POLL_MS).unref();
    this.#boxes.set(plugin, box);
    const drop = (): void => {
      if (this.#boxes.get(plugin) !== box) return;
      this.#boxes.delete(plugin);
      if (box.session) this.#onChange(box.session);
    };
    poll.once("close", () => {
      clearTimeout(box.timer);
      box.timer = setTimeout(drop, poll.writableEnded ? BETWEEN_POLLS_MS : 0).unref();
      box.poll = undefined;
    });
    if (before?.session !== box.session) for (const id of [before?.session, box.session]) if (id) this.#onChange(id);
  }

  #answer(box: Mailbox, body: object): void {
    box.poll?.end(JSON.stringify({ ...body, key: this.key }));
    box.poll = undefined;
  }
}
