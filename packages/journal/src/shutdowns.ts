// A machine that shuts down ends its agents as a user would. It also stops the observer, which tells when that was.

import { uptime } from "node:os";
import { join } from "node:path";
import { type FleetPaths, readJson, writeJson } from "@fleet/system";
import * as z from "zod";

/** A desktop closes its terminals first, and what runs in the background last. */
const SHUTDOWN_MS = 30_000;

const fileOf = (paths: FleetPaths): string => join(paths.journal, "stops.json");
const stopsIn = (paths: FleetPaths): number[] =>
  z
    .array(z.number())
    .catch([])
    .parse(readJson(fileOf(paths)));

export const bootTime = (): number => Date.now() - uptime() * 1000;

const lastStopBeforeBoot = (paths: FleetPaths): number[] =>
  stopsIn(paths)
    .filter((at) => at < bootTime())
    .slice(-1);

export const noteObserverStop = (paths: FleetPaths): void =>
  writeJson(fileOf(paths), [...lastStopBeforeBoot(paths), Date.now()]);

/** Returns whether a time lies within the shutdown that came before this boot. */
export function shutdownCheck(paths: FleetPaths): (time: number) => boolean {
  const stops = lastStopBeforeBoot(paths);
  return (time) => time < bootTime() && stops.some((stop) => Math.abs(stop - time) < SHUTDOWN_MS);
}
