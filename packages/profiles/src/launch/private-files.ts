import { randomBytes } from "node:crypto";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { ensureHome, type FleetPaths, listFolder, pidExists } from "@fleet/system";

const parentOf = (paths: FleetPaths): string => join(paths.home, "launches");
const remove = (folder: string): void => rmSync(folder, { recursive: true, force: true });

export const newPrivateFolder = (paths: FleetPaths): string =>
  join(parentOf(paths), `${process.pid}-${randomBytes(4).toString("hex")}`);

/** Removes the files of a fleet process that was killed, since they may hold a key. */
function removeAbandoned(paths: FleetPaths): void {
  for (const name of listFolder(parentOf(paths))) {
    const owner = /^(\d+)-[\da-f]{8}$/.exec(name)?.[1];
    if (owner && !pidExists(Number(owner))) remove(join(parentOf(paths), name));
  }
}

/** Returns the function that removes them. They also go when this process exits. */
export function writePrivateFiles(paths: FleetPaths, folder: string, files: Record<string, string>): () => void {
  removeAbandoned(paths);
  if (Object.keys(files).length === 0) return () => {};
  function cleanUp(): void {
    process.off("exit", cleanUp);
    remove(folder);
  }
  ensureHome(paths);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  process.on("exit", cleanUp);
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, basename(name)), text, { mode: 0o600 });
  return cleanUp;
}
