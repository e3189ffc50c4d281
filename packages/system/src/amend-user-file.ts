import { join } from "node:path";
import * as z from "zod";
import { whileLocked } from "./lock.js";
import { ensureHome, type FleetPaths } from "./paths.js";
import { readUserFile, writeUserFile } from "./user-file.js";

const Stored = z.record(z.string(), z.unknown(), "expected an object");
export type Stored = z.infer<typeof Stored>;

/** Changes a settings file without filling in defaults. A lock makes concurrent changes run one at a time. */
export async function amendUserFile(
  paths: FleetPaths,
  path: string,
  change: (stored: Stored) => Stored,
): Promise<void> {
  ensureHome(paths);
  return whileLocked(join(paths.locks, "settings"), "the settings", () => {
    writeUserFile(path, change(readUserFile(path, Stored)));
  });
}
