import type { Adapter, Place } from "@fleet/adapters";
import { changedAt, readJson } from "@fleet/system";

/** Since when the agent's own status file has said that it doesn't wait for the user. Undefined if it doesn't say so. */
export function notWaitingSince(adapter: Adapter, pid: number, place: Place): number | undefined {
  const sighting = adapter.evidence?.status?.read({ pid, place }, { json: readJson, changedAt, opened: () => [] });
  return sighting?.status && sighting.status !== "waiting" ? sighting.timestamp : undefined;
}
