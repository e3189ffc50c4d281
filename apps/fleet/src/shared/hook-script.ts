import { existsSync } from "node:fs";
import { fleetPaths } from "@fleet/system";

/** The path of the installed hook script, which is put in place if `hooks install` has never run. */
export async function ensureHookScript(): Promise<string> {
  const { launcher } = fleetPaths();
  if (!existsSync(launcher)) (await import("../entries/install-hook-script.js")).installHookScript();
  return launcher;
}
