import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { ensureHome, type FleetPaths, fleetPaths, writeJson } from "@fleet/system";
import type { Recording } from "./recordings.js";

export const demoPaths = (home: string): FleetPaths => fleetPaths({ FLEET_HOME: join(home, "fleet") });

function writeFiles(folder: string, files: Record<string, string>): void {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}

/** Where git is missing, the demo's changes say so, as a real session's would. */
function commit(folder: string, files: Record<string, string>): void {
  writeFiles(folder, files);
  const options = { cwd: folder, env: { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1" } };
  for (const command of [
    "init --template=",
    "add .",
    "-c user.name=demo -c user.email=demo@example.com commit -m Start",
  ])
    spawnSync("git", command.split(" "), options);
}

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
  for (const { files, committed } of recordings) {
    if (committed) commit(join(home, committed.folder), committed.files);
    writeFiles(home, files);
  }
  return { home, paths };
}
