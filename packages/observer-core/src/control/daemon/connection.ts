import { once } from "node:events";
import { connect } from "node:net";
import type { DaemonMessage, DaemonPeer } from "@fleet/adapters";
import { parseJson } from "@fleet/protocol/internal";
import * as z from "zod";
import { ORDER } from "../refusals.js";
import { Unconfirmed } from "../transport.js";

const CALL_DEADLINE_MS = 5000;

const Message = z.object({
  id: z.union([z.string(), z.number()]).optional(),
  method: z.string().optional(),
  params: z.unknown().optional(),
  result: z.unknown().optional(),
  error: z.object({ message: z.string() }).optional(),
});

export interface DaemonConnection extends DaemonPeer {
  closed: Promise<unknown>;
  close(): void;
}

/** JSON-RPC over a WebSocket on a Unix socket. A request of the daemon's that nobody replies to stays open for others. */
export async function connectToDaemon(
  path: string,
  onMessage: (message: DaemonMessage) => void = () => {},
): Promise<DaemonConnection> {
  // Loaded only now, since most observers never meet a daemon.
  const { default: WebSocket } = await import("ws");
  const options = {
    createConnection: () => connect(path),
    perMessageDeflate: false,
    handshakeTimeout: CALL_DEADLINE_MS,
  };
  const socket = new WebSocket("ws://localhost/", options);
  const waiting = new Map<unknown, (reply: z.infer<typeof Message>) => void>();
  const closed = new Promise((resolve) => socket.on("error", () => {}).once("close", resolve));
  const send = (message: object): void => socket.send(JSON.stringify(message));
  let count = 0;
  socket.on("message", (data) => {
    const json = parseJson(String(data));
    const message = json.ok ? Message.safeParse(json.value).data : undefined;
    if (message?.method) onMessage({ ...message, method: message.method });
    else if (message) waiting.get(message.id)?.(message);
  });
  await once(socket, "open");
  return {
    closed,
    close: () => socket.close(),
    notify: (method) => send({ method }),
    reply: (id, result) => send({ id, result }),
    call: (method, params) =>
      new Promise((resolve, reject) => {
        const id = `fleet-${++count}`;
        const giveUp = (): void => reject(new Unconfirmed(ORDER.unanswered.cause, { hint: ORDER.unanswered.remedy }));
        const timer = setTimeout(giveUp, CALL_DEADLINE_MS).unref();
        waiting.set(id, ({ result, error }) => {
          clearTimeout(timer);
          waiting.delete(id);
          if (error) reject(new Error(`Its daemon refused: ${error.message}`));
          else resolve(result);
        });
        send({ id, method, params });
      }),
  };
}
