import {
  closeSync,
  constants,
  fstatSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  realpathSync,
  statSync,
} from "node:fs";
import { parseJson } from "@fleet/protocol/internal";

export const errorCode = (error: unknown): string | undefined => (error as NodeJS.ErrnoException | undefined)?.code;

/** Runs a file operation and returns undefined if a system call fails, as it may for another program's files. */
export function unlessUnavailable<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).syscall) return undefined;
    throw error;
  }
}

export const listFolder = (folder: string): string[] => unlessUnavailable(() => readdirSync(folder)) ?? [];

export const changedAt = (path: string): number | undefined =>
  unlessUnavailable(() => statSync(path, { throwIfNoEntry: false }))?.mtimeMs;

/**
 * Opens a path that may come from an agent or a report. Reading a pipe or a device could block for ever, so anything
 * but a regular file fails as a system call would.
 */
function withRegularFile<T>(path: string, use: (fd: number, size: number) => T): T {
  const refusal = (): Error =>
    Object.assign(new Error(`${path} is no regular file.`), { code: "EFTYPE", syscall: "open" });
  if (path.includes("\0") || !statSync(path).isFile()) throw refusal();
  // Something else may have taken the file's place since.
  const fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOCTTY);
  try {
    const stats = fstatSync(fd);
    if (!stats.isFile()) throw refusal();
    return use(fd, stats.size);
  } finally {
    closeSync(fd);
  }
}

export const readText = (path: string): string | undefined =>
  unlessUnavailable(() => withRegularFile(path, (fd) => readFileSync(fd, "utf8")));

/** Undefined for a file that is missing or damaged. */
export function readJson(path: string): unknown {
  const parsed = parseJson(readText(path) ?? "");
  return parsed.ok ? parsed.value : undefined;
}

/** Up to `length` bytes from `start`; a negative `start` counts from the end. */
export function readRange(path: string, start: number, length = Number.POSITIVE_INFINITY): Buffer {
  return withRegularFile(path, (fd, size) => {
    const from = start < 0 ? Math.max(0, size + start) : start;
    const buffer = Buffer.allocUnsafe(Math.max(0, Math.min(length, size - from)));
    return buffer.subarray(0, readSync(fd, buffer, 0, buffer.length, from));
  });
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

/** Whether two paths lead to one file, also by way of links. */
export const isSamePath = (a: string, b: string): boolean =>
  a === b || (unlessUnavailable(() => realpathSync(a) === realpathSync(b)) ?? false);
