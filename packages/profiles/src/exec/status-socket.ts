import { once } from "node:events";
import { chmodSync, mkdtempSync, rmSync } from "node:fs";
import { createServer, type Socket } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { isProgramStatus, type ProgramStatus } from "@fleet/protocol/internal";
import { unlessUnavailable } from "@fleet/system";

export interface StatusSocket {
  path: string;
  /** Takes what has been sent so far, and removes the socket. */
  close(): Promise<void>;
}

const LONGEST_TMPDIR = 70;
const LONGEST_LINE = 64;
/** A process that the command left behind may keep its connection open. */
const LAST_STATUS_MS = 50;

function takeStatuses(socket: Socket, onStatus: (word: ProgramStatus) => void): void {
  let rest = "";
  function take(lines: string[]): void {
    const words = lines.map((line) => (line.length > LONGEST_LINE ? "" : line.trim())).filter(isProgramStatus);
    for (const [index, word] of words.entries()) if (word !== words[index - 1]) onStatus(word);
  }
  socket.setEncoding("latin1").on("data", (chunk: string) => {
    const lines = (rest + chunk).split("\n");
    rest = (lines.pop() ?? "").slice(0, LONGEST_LINE + 1);
    take(lines);
  });
  socket.on("end", () => take([rest])).on("error", () => socket.destroy());
}

/** In TMPDIR, unless that can't be written to or would make the socket's path too long. */
function privateFolder(): string {
  const within = (parent: string): string => mkdtempSync(join(resolve(parent), "fleet-exec-"));
  const isShort = Buffer.byteLength(resolve(tmpdir())) <= LONGEST_TMPDIR;
  return (isShort && unlessUnavailable(() => within(tmpdir()))) || within("/tmp");
}

/** A private socket that takes one of `PROGRAM_STATUSES` per line. Other lines are dropped. */
export async function openStatusSocket(onStatus: (word: ProgramStatus) => void): Promise<StatusSocket> {
  const folder = privateFolder();
  const path = join(folder, "words.sock");
  const open = new Set<Socket>();
  const server = createServer((socket) => {
    open.add(socket.on("close", () => open.delete(socket)));
    takeStatuses(socket, onStatus);
  });
  await once(server.listen(path), "listening");
  chmodSync(path, 0o600);
  return {
    path,
    async close() {
      await new Promise((done) => setTimeout(() => setImmediate(done), LAST_STATUS_MS));
      for (const socket of open) socket.destroy();
      server.close();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
