import { existsSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { unlessUnavailable } from "./files.js";

/** Makes a private folder, and those above it. Node's own recursive way reports a read-only disk as ENOENT. */
export function makeFolder(folder: string): void {
  if (!existsSync(dirname(folder))) makeFolder(dirname(folder));
  try {
    mkdirSync(folder, { mode: 0o700 });
  } catch (error) {
    if (!unlessUnavailable(() => statSync(folder).isDirectory())) throw error;
  }
}

/** Replaces a file by rename with all of the text, or throws and leaves it as it was. */
export function replaceFile(path: string, text: string, options: { mode?: number; fsync?: boolean } = {}): void {
  // The library ignores a short write, so on a nearly full disk it would put half a file in place.
  writeFileAtomic.sync(path, "", { ...options, tmpfileCreated: (temporary) => writeFileSync(temporary, text) });
}

/** Replaces one of fleet's own files. They can be rebuilt, so there is no fsync. */
export function writeJson(path: string, value: unknown): void {
  replaceFile(path, `${JSON.stringify(value)}\n`, { mode: 0o600, fsync: false });
}
