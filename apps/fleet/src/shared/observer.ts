import { fileURLToPath } from "node:url";
import { type Connection, ensureObserver } from "@fleet/observer-core/client";
import { connectAndUpgrade } from "@fleet/observer-core/internal";
import { fleetPaths } from "@fleet/system";
import manifest from "../../package.json" with { type: "json" };

// Not from context.ts, whose adapters would slow the dashboard's first frame.
const paths = fleetPaths();

// A small V8 young generation keeps the memory use of this mostly idle process low.
export const command = [
  process.execPath,
  "--max-semi-space-size=2",
  fileURLToPath(new URL("observer.js", import.meta.url)),
] as const;
const own = { paths, command, version: manifest.version };

type OnKept = (why: string) => void;

export const connectIfRunning = (onKept?: OnKept): Promise<Connection | undefined> =>
  connectAndUpgrade({ ...own, onKept });

export const connectOrStart = async (onKept?: OnKept): Promise<Connection> =>
  (await connectIfRunning(onKept)) ?? ensureObserver(paths, command);

/** Has the observer take up a change of hosts.json or web.json. Without `start`, only one that runs. */
export async function reloadObserver(ifNone?: "start"): Promise<void> {
  const connection = await (ifNone ? connectOrStart() : connectIfRunning());
  await connection?.call("reload", {}).finally(connection.close);
}
