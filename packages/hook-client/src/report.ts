import { CANONICAL, writeInboxFile } from "@fleet/journal";
import { type EventInput, LIMITS } from "@fleet/protocol";
import { ensureHome, type FleetPaths, fleetPaths } from "@fleet/system";

/**
 * Tells fleet about a session, whether or not an observer runs. It never throws, so that fleet can't harm the program
 * that reports; false means that the event could not be stored.
 */
export function report(event: EventInput & { tool: string; session_id: string }, paths?: FleetPaths): boolean {
  try {
    const target = paths ?? fleetPaths();
    ensureHome(target);
    const header = { tool: CANONICAL, event: undefined, ppid: null, pid: process.pid, env: {} };
    const input = JSON.stringify(event);
    return Buffer.byteLength(input) <= LIMITS.hookInputBytes && writeInboxFile(target, header, input);
  } catch {
    return false;
  }
}
