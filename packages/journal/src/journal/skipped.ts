import { join } from "node:path";
import { SkippedFile } from "@fleet/protocol";
import { type FleetPaths, readJson, unlessUnavailable, writeJson } from "@fleet/system";
import type { SkipCause } from "../inbox/files.js";

const fileOf = (paths: FleetPaths): string => join(paths.journal, "skipped.json");

/** How much input was refused, by cause. */
export const readSkipped = (paths: FleetPaths): SkippedFile => SkippedFile.catch({}).parse(readJson(fileOf(paths)));

export function countSkipped(paths: FleetPaths, causes: readonly SkipCause[]): void {
  if (causes.length === 0) return;
  const counts = readSkipped(paths);
  for (const cause of causes) counts[cause] = (counts[cause] ?? 0) + 1;
  unlessUnavailable(() => writeJson(fileOf(paths), counts));
}
