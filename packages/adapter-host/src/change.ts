import { join } from "node:path";
import type { Place } from "@fleet/adapters";
import type { AddedAdapter } from "@fleet/protocol";
import { ensureHome, type FleetPaths, whileLocked } from "@fleet/system";
import { admit } from "./admit.js";
import { locateAdapter, uninstall } from "./locate.js";
import { clearFault, readAdded, writeAdded } from "./store.js";

/** Replaces the adapter of that name with `added`, or removes it if `added` is undefined. */
export function replaceAdded(paths: FleetPaths, name: string, added?: AddedAdapter): Promise<void> {
  ensureHome(paths);
  return whileLocked(join(paths.locks, "adapters"), "the adapters", () => {
    const before = readAdded(paths);
    writeAdded(paths, [...before.filter((other) => other.name !== name), ...(added ? [added] : [])]);
    for (const old of before) if (old.name === name && old.installed !== added?.installed) uninstall(paths, old);
    clearFault(paths, name);
  });
}

/** Finds or installs an adapter, checks it and stores it. One that is refused leaves nothing behind. */
export async function addFromSource(paths: FleetPaths, place: Place, source: string): Promise<AddedAdapter> {
  const others = readAdded(paths);
  const located = locateAdapter(paths, source);
  try {
    const added = admit(located, others, place);
    await replaceAdded(paths, added.name, added);
    return added;
  } catch (error) {
    uninstall(paths, located);
    throw error;
  }
}
