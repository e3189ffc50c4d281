import { ANSWER_MS } from "@fleet/protocol/internal";
import type { FleetPaths } from "@fleet/system";
import isOlder from "semver/functions/lt.js";
import isVersion from "semver/functions/valid.js";
import { type Connection, connectToObserver } from "./connection.js";
import { holdsHook, isFirstRelease, keptConnection, WHY_KEPT } from "./kept-observer.js";
import { ensureObserver, observerPid, stopObserver } from "./process.js";

/** The observer that a program would start. */
export interface OwnObserver {
  paths: FleetPaths;
  command: readonly [string, ...string[]];
  version: string;
  /** Told why, if an older observer is left running for now. */
  onKept?(why: string): void;
}

/** Replaces only an older observer, so two installed versions never alternate. Events wait in the inbox meanwhile. */
async function upToDate(
  connection: Connection,
  { paths, command, version, onKept }: OwnObserver,
): Promise<Connection | undefined> {
  let hasLeft = false;
  connection.closed.then(() => (hasLeft = true));
  const status = await connection.call("status", {}, ANSWER_MS).catch(() => undefined);
  const isFirst = status !== undefined && (await isFirstRelease(connection, status));
  // An observer that doesn't list its sessions couldn't take an answer either.
  const mustStay = isFirst && (await holdsHook(connection).catch(() => false));
  // Another command may be stopping or replacing it just now.
  if (hasLeft) return undefined;
  if (mustStay) {
    onKept?.(WHY_KEPT);
    return keptConnection(connection);
  }
  if (!status || !(isFirst || (isVersion(status.version) && isOlder(status.version, version)))) return connection;
  connection.close();
  // Another command may have replaced it already.
  if (observerPid(paths) === status.pid) await stopObserver(paths);
  const successor = await ensureObserver(paths, command);
  if (status.away) await successor.call("away", { on: true });
  return successor;
}

/** Connects to the observer, after replacing one of an older version. Undefined if none runs. */
export async function connectAndUpgrade(own: OwnObserver): Promise<Connection | undefined> {
  const connection = await connectToObserver(own.paths);
  return connection && upToDate(connection, own);
}
