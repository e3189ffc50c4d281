import { chmodSync, statSync } from "node:fs";
import { join } from "node:path";
import { Pool, Profile } from "@fleet/protocol";
import {
  ensureHome,
  type FleetPaths,
  readUserFile,
  unlessUnavailable,
  whileLocked,
  writeUserFile,
} from "@fleet/system";
import * as z from "zod";
import { type EntryFault, parseEntries } from "./entries.js";

export interface Models {
  profiles: Profile[];
  pools: Pool[];
  faults: EntryFault[];
}

const List = z.array(z.unknown(), "expected a list").nullish();
// As a record first, since an object schema would put the keys that it knows before the others.
const Outline = z.record(z.string(), z.unknown(), "expected an object").and(z.object({ models: List, pools: List }));

function load(paths: FleetPaths): { models: Models; stored(): unknown } {
  const file = readUserFile(paths.models, Outline);
  const profiles = parseEntries("profile", Profile, file.models ?? []);
  const pools = parseEntries("pool", Pool, file.pools ?? []);
  const models = { profiles: profiles.usable, pools: pools.usable, faults: [...profiles.faults, ...pools.faults] };
  function stored(): unknown {
    const storedPools = pools.stored(models.pools, models.faults);
    return {
      ...file,
      models: profiles.stored(models.profiles, models.faults),
      pools: storedPools.length > 0 || file.pools ? storedPools : file.pools,
    };
  }
  return { models, stored };
}

/** Changes nothing, not even the file's mode. */
export const inspectModels = (paths: FleetPaths): Models => load(paths).models;

/** The usable entries of models.json, and the faults of the others. It makes the file private if it is not. */
export function readModels(paths: FleetPaths): Models {
  const models = inspectModels(paths);
  unlessUnavailable(() => statSync(paths.models).mode & 0o077 && chmodSync(paths.models, 0o600));
  return models;
}

/**
 * Reads the file anew under a lock, and stores what `change` makes of it in place. If it throws, nothing is stored.
 * A bad entry stays unless its fault is taken out of `faults`.
 */
export async function editModels<T>(paths: FleetPaths, change: (models: Models) => T): Promise<T> {
  ensureHome(paths);
  return whileLocked(join(paths.locks, "models"), paths.models, () => {
    const { models, stored } = load(paths);
    const result = change(models);
    writeUserFile(paths.models, stored());
    return result;
  });
}
