import type { Adapter, Place } from "@fleet/adapters";
import type { FleetPaths } from "@fleet/system";

/** Whose sessions are meant. */
export interface Sources {
  paths: FleetPaths;
  adapters: readonly Adapter[];
  /** The home and variables by which the agents' own files are found. */
  place: Place;
}
