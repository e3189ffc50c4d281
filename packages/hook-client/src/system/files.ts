import {
  closeSync,
  existsSync,
  fstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { parseJson } from "@fleet/protocol/internal";
import writeFileAtomic from "write-file-atomic";

export const errorCode = (error: unknown): string | undefined => (error as NodeJS.ErrnoException | undefined)?.code;

/** For files that come and go, or that belong to another program: undefined where the system says no. */
export function unlessUnavailable<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).syscall) return undefined;
    throw error;
  }
}

/** Makes a private folder, and those above it. Node's own recursive way reports a read-only disk as ENOENT. */
export function makeFolder(folder: string): void {
  if (!existsSync(dirname(folder))) makeFolder(dirname(folder));
  try {
    mkdirSync(folder, { mode: 0o700 });
  } catch (error) {
    if (!unlessUnavailable(() => statSync(folder).isDirectory())) throw error;
  }
}

export const listFolder = (folder: string): string[] => unlessUnavailable(() => readdirSync(folder)) ?? [];

export const changedAt = (path: string): number | undefined =>
  unlessUnavailable(() => statSync(path, { throwIfNoEntry: false }))?.mtimeMs;

export const readText = (path: string): string | undefined => unlessUnavailable(() => readFileSync(path, "utf8"));

/** Undefined for a file that is missing or damaged. */
export function readJson(path: string): unknown {
  const parsed = parseJson(readText(path) ?? "");
  return parsed.ok ? parsed.value : undefined;
}

/** Replaces a file by rename with all of the text, or throws and leaves it as it was. */
export function replaceFile(path: string, text: string, options: { mode?: number; fsync?: boolean } = {}): void {
  // The library ignores a short write, so on a nearly full disk it would put half a file in place.
  writeFileAtomic.sync(path, "", { ...options, tmpfileCreated: (temporary) => writeFileSync(temporary, text) });
}

/** Replaces one of fleet's own files. They can be made anew, so nobody waits for the disk. */
export function writeJson(path: string, value: unknown): void {
  replaceFile(path, `${JSON.stringify(value)}\n`, { mode: 0o600, fsync: false });
}

/** Up to `length` bytes from `start`; a negative `start` counts from the end. */
export function readRange(path: string, start: number, length = Number.POSITIVE_INFINITY): Buffer {
  const fd = openSync(path, "r");
  try {
    const { size } = fstatSync(fd);
    const from = start < 0 ? Math.max(0, size + start) : start;
    const buffer = Buffer.allocUnsafe(Math.max(0, Math.min(length, size - from)));
    return buffer.subarray(0, readSync(fd, buffer, 0, buffer.length, from));
  } finally {
    closeSync(fd);
  }
}

/** The values of those lines that are JSON. */
export function* jsonLines(bytes: Buffer): Generator<unknown> {
  for (let start = 0; start < bytes.length; ) {
    const newline = bytes.indexOf(10, start);
    const end = newline < 0 ? bytes.length : newline;
    const parsed = parseJson(bytes.toString("utf8", start, end));
    if (parsed.ok) yield parsed.value;
    start = end + 1;
  }
}
