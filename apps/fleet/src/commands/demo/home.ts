import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { ensureHome, type FleetPaths, fleetPaths, writeJson } from "@fleet/system";
import type { Recording } from "./recordings.js";

export const demoPaths = (home: string): FleetPaths => fleetPaths({ FLEET_HOME: join(home, "fleet") });

/** A home folder for the recorded sessions, which is removed when this process exits. */
export function createDemoHome(recordings: readonly Recording[]): { home: string; paths: FleetPaths } {
  const home = mkdtempSync(resolve(tmpdir(), "fleet-demo-"));
  const paths = demoPaths(home);
  process.on("exit", () => {
    // The sockets of a home with a long path have a folder of their own.
    for (const folder of [dirname(paths.controlSocket), home]) rmSync(folder, { recursive: true, force: true });
  });
  ensureHome(paths);
  writeJson(paths.notify, { enabled: false });
  writeJson(paths.config, { alerts: { desktop: false, bell: false, terminal: "off", tmux: false } });
  for (const [path, text] of recordings.flatMap(({ files }) => Object.entries(files))) {
    mkdirSync(dirname(join(home, path)), { recursive: true });
    writeFileSync(join(home, path), text);
  }
  return { home, paths };
}
