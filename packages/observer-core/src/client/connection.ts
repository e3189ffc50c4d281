import { connect } from "node:net";
import type { Duplex } from "node:stream";
import {
  CONTROL_VERSION,
  type ControlCall,
  type ControlResults,
  FleetError,
  type Topic,
  type Update,
} from "@fleet/protocol";
import { checkSocketFolder, type FleetPaths } from "@fleet/system";
import { splitLines } from "../sockets/lines.js";

type Method = ControlCall["method"];
type Params<M extends Method> = Omit<Extract<ControlCall, { method: M }>, "method">;

export interface Connection {
  /** Rejects if there is no answer within `deadline` milliseconds. @default deadline 10000 */
  call<M extends Method>(method: M, params: Params<M>, deadline?: number): Promise<ControlResults[M]>;
  subscribe(topics: Topic[], onUpdate: (update: Update) => void): Promise<void>;
  /** Settles when either side has closed the connection. */
  closed: Promise<void>;
  close(): void;
}

interface Reply {
  id: number;
  result?: unknown;
  error?: { message: string; hint?: string; exitCode?: number };
}

/** A request comes back with the files that it changes, so it can be several times the size of its own call. */
const LONGEST_REPLY_BYTES = 32 * 1024 * 1024;

export const NOT_ANSWERING = {
  message: "The observer doesn't answer.",
  hint: "Run `fleet observer stop`, then `fleet observer start`.",
};

// The socket is private and the peer is fleet, so fields aren't validated. Loading zod would slow `fleet status`.
function toMessage(line: string): Reply | Update | undefined {
  try {
    return line.startsWith("{") ? JSON.parse(line) : undefined;
  } catch {
    return undefined;
  }
}

/** Connects to the observer's control socket. Undefined if none listens there. */
export async function connectToObserver(paths: FleetPaths): Promise<Connection | undefined> {
  checkSocketFolder(paths, paths.controlSocket);
  const socket = connect(paths.controlSocket);
  const connection = connectionOver(socket);
  return Promise.race([
    connection.closed.then(() => undefined),
    new Promise<Connection>((resolve) => socket.once("connect", () => resolve(connection))),
  ]);
}

export function connectionOver(socket: Duplex): Connection {
  const waiting = new Map<number, (reply: Omit<Reply, "id">) => void>();
  const closed = new Promise<void>((resolve) =>
    socket.on("error", () => socket.destroy()).on("close", () => resolve()),
  );
  let lastId = 0;
  let onUpdate: ((update: Update) => void) | undefined;
  const receive = (line: string): void => {
    const message = toMessage(line);
    if (!message) socket.destroy();
    else if ("id" in message) waiting.get(message.id)?.(message);
    else onUpdate?.(message);
  };
  socket.on("data", splitLines(receive, LONGEST_REPLY_BYTES).push);
  closed.then(() => {
    for (const settle of waiting.values()) settle({ error: NOT_ANSWERING });
  });

  const call: Connection["call"] = (method, params, deadline = 10_000) =>
    new Promise((resolve, reject) => {
      const id = ++lastId;
      const timer = setTimeout(() => settle({ error: NOT_ANSWERING }), socket.destroyed ? 0 : deadline);
      function settle({ result, error }: Omit<Reply, "id">): void {
        clearTimeout(timer);
        waiting.delete(id);
        if (error) reject(new FleetError(error.message, error));
        else resolve(result as never);
      }
      waiting.set(id, settle);
      socket.write(`${JSON.stringify({ v: CONTROL_VERSION, id, method, ...params })}\n`);
    });

  return {
    call,
    async subscribe(topics, listener) {
      onUpdate = listener;
      await call("subscribe", { topics });
    },
    closed,
    close: () => void socket.destroy(),
  };
}
