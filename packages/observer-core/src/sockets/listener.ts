import { once } from "node:events";
import { chmodSync, lstatSync, mkdirSync, renameSync, rmdirSync, rmSync } from "node:fs";
import { connect, createServer, type Server, type Socket } from "node:net";
import { dirname, join } from "node:path";
import { FleetError } from "@fleet/protocol";
import { checkSocketFolder, type FleetPaths, unlessUnavailable } from "@fleet/system";

export interface Listener {
  /** Binds if the path isn't this listener's socket: at first, and after someone has deleted it. */
  ensureBound(): Promise<void>;
  close(): void;
}

function isAnswered(path: string): Promise<boolean> {
  const probe = connect(path);
  const outcome = once(probe, "connect").then(
    () => true,
    (error: NodeJS.ErrnoException) => error.code === "EAGAIN",
  );
  return outcome.finally(() => probe.destroy());
}

/** A private Unix socket that never takes or removes the socket of another live program. */
export function createListener(paths: FleetPaths, path: string, onConnection: (socket: Socket) => void): Listener {
  const folder = dirname(path);
  const connections = new Set<Socket>();
  let bound: { server: Server; inode: number } | undefined;
  let isClosed = false;
  const isMine = (): boolean => bound !== undefined && lstatSync(path, { throwIfNoEntry: false })?.ino === bound.inode;

  function accept(socket: Socket): void {
    connections.add(socket);
    socket.on("error", () => socket.destroy()).on("close", () => connections.delete(socket));
    onConnection(socket);
  }

  async function ensureBound(): Promise<void> {
    if (isMine()) return;
    if (folder !== paths.home) mkdirSync(folder, { recursive: true, mode: 0o700 });
    checkSocketFolder(paths, path);
    if (await isAnswered(path)) {
      const hint =
        path === paths.reportSocket ? "Quit claude-code-fleet's dashboard." : "End it, or delete that socket.";
      throw new FleetError(`Another program listens on ${path}.`, { hint });
    }
    if (isClosed) return;
    bound?.server.close();
    // On close, Node unlinks the path that it bound, even if it is another's by then. So bind a temporary path.
    const passing = join(folder, `.${process.pid.toString(36)}`);
    rmSync(passing, { force: true });
    const server = createServer(accept).listen(passing);
    await once(server, "listening");
    // A connection that can't be accepted, for want of descriptors, must not end the observer.
    server.on("error", () => {});
    chmodSync(passing, 0o600);
    bound = { server, inode: lstatSync(passing).ino };
    renameSync(passing, path);
  }

  function close(): void {
    isClosed = true;
    if (isMine()) unlessUnavailable(() => rmSync(path));
    if (folder !== paths.home) unlessUnavailable(() => rmdirSync(folder));
    bound?.server.close();
    for (const socket of connections) socket.destroy();
  }

  return { ensureBound, close };
}
