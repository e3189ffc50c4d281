import { homedir } from "node:os";
import { fileURLToPath } from "node:url";
import { customAdapters, isBuiltIn } from "@fleet/adapter-host";
import type { Adapter, Place } from "@fleet/adapters";
import { builtInAdapters } from "@fleet/adapters/built-in";
import { anyProgram } from "@fleet/adapters/internal";
import type { Runtime } from "@fleet/hook-client/internal";
import type { Sources } from "@fleet/observer-core/client";
import type { StartContext } from "@fleet/profiles";
import { fleetPaths } from "@fleet/system";

export const paths = fleetPaths();
export const place: Place = { home: homedir(), env: process.env };

export const loadAdapters = (): Adapter[] => [
  ...builtInAdapters,
  anyProgram,
  ...customAdapters(paths, (name) => !isBuiltIn(name)),
];

let loaded: Adapter[] | undefined;
/** Loading runs the code of added adapters, so it waits for a command that needs them. */
export const allAdapters = (): Adapter[] => (loaded ??= loadAdapters());

/** The adapters that a profile can be for. */
export const launchable = (): Adapter[] => allAdapters().filter(({ program, launch }) => program && launch);

export const sources: Sources = {
  paths,
  place,
  get adapters() {
    return allAdapters();
  },
};

export const runtime: Runtime = {
  // Every built file is in dist/bin, and the hook clients are beside that folder.
  bundles: fileURLToPath(new URL("..", import.meta.url)),
  get adapters() {
    return allAdapters();
  },
};

export const startContext = (standInKey?: string): StartContext => ({
  paths,
  adapters: allAdapters(),
  env: process.env,
  standInKey,
});
