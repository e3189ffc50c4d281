import { randomBytes } from "node:crypto";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { ensureHome, type FleetPaths, listFolder, pidExists, readText } from "@fleet/system";

/** The shell of a new tab writes its pid there, and from then on owns the folder. */
export const TAB_PID_FILE = ".pid";

const parentOf = (paths: FleetPaths): string => join(paths.home, "launches");
const remove = (folder: string): void => rmSync(folder, { recursive: true, force: true });

export const newPrivateFolder = (paths: FleetPaths): string =>
  join(parentOf(paths), `${process.pid}-${randomBytes(4).toString("hex")}`);

/** Removes the files of a fleet process that was killed, since they may hold a key. */
function removeAbandoned(paths: FleetPaths): void {
  for (const name of listFolder(parentOf(paths))) {
    const owner = /^(\d+)-[\da-f]{8}$/.exec(name)?.[1];
    const folder = join(parentOf(paths), name);
    const owners = [owner, readText(join(folder, TAB_PID_FILE))].map(Number).filter((pid) => pid > 0);
    if (owner && !owners.some(pidExists)) remove(folder);
  }
}

/** Returns the function that removes them. */
export function leavePrivateFiles(paths: FleetPaths, folder: string, files: Record<string, string>): () => void {
  removeAbandoned(paths);
  if (Object.keys(files).length === 0) return () => {};
  ensureHome(paths);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, basename(name)), text, { mode: 0o600 });
  return () => remove(folder);
}

/** The same for files that also go when this process exits. */
export function writePrivateFiles(paths: FleetPaths, folder: string, files: Record<string, string>): () => void {
  function cleanUp(): void {
    process.off("exit", cleanUp);
    remove(folder);
  }
  process.on("exit", cleanUp);
  leavePrivateFiles(paths, folder, files);
  return cleanUp;
}
