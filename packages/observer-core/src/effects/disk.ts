import { isUtf8 } from "node:buffer";
import { constants, type Stats } from "node:fs";
import { lstat, open, readlink, realpath, stat } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { errorCode } from "@fleet/system";

/** A file as it is now. `exists` is undefined where that can't be told. */
export type FileState = { text: string } | { problem: string; exists: boolean | undefined };

/** The disk that a request's paths are on. Nothing here throws. */
export interface Disk {
  /** Where an absolute path leads, whether or not anything is there yet. */
  follow(path: string): Promise<string>;
  /** A deletion removes a symbolic link itself, so it reads with `followsLink` off. */
  read(path: string, followsLink: boolean): Promise<FileState>;
}

const MEGABYTE = 1024 * 1024;
const FILE_BYTES = MEGABYTE;
const REQUEST_BYTES = 4 * MEGABYTE;
/** As many as Linux follows. */
const MOST_LINKS = 40;
const LONGEST_PATH = 4096;

export const MISSING: FileState = { problem: "It doesn't exist.", exists: false };
const existing = (problem: string): FileState => ({ problem, exists: true });

async function follow(path: string, links = { left: MOST_LINKS }): Promise<string> {
  if (path === dirname(path) || path.length > LONGEST_PATH) return path;
  const real = await realpath(path).catch(() => undefined);
  if (real !== undefined) return real;
  // A write goes through a link whose target doesn't exist yet, and creates the folders that are missing.
  const folder = await follow(dirname(path), links);
  const here = join(folder, basename(path));
  const link = await readlink(here).catch(() => undefined);
  return link === undefined || links.left-- <= 0 ? here : follow(resolve(folder, link), links);
}

function whyNotReadable(stats: Stats): string | undefined {
  if (stats.isSymbolicLink()) return "It is a symbolic link, and what it leads to stays.";
  if (stats.isDirectory()) return "It is a folder.";
  if (stats.isFIFO()) return "It is a named pipe (FIFO), which fleet doesn't read.";
  if (stats.isSocket()) return "It is a socket, which fleet doesn't read.";
  if (!stats.isFile()) return "It is a device, which fleet doesn't read.";
  if (stats.size > FILE_BYTES) return `It is too large to compare: ${(stats.size / MEGABYTE).toFixed(1)} MB.`;
}

async function readText(path: string, size: number): Promise<FileState> {
  // Should a pipe have taken the file's place since it was looked at, this still doesn't wait.
  const file = await open(path, constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOCTTY);
  const { buffer, bytesRead } = await file.read(Buffer.alloc(size + 1), 0, size + 1, 0).finally(() => file.close());
  const bytes = buffer.subarray(0, bytesRead);
  if (bytesRead > size) return existing("It grows as it is read, so it can't be compared.");
  if (bytes.includes(0)) return existing("It is a binary file.");
  return isUtf8(bytes) ? { text: bytes.toString() } : existing("It is binary, or text that isn't UTF-8.");
}

/** This machine's disk, for one request. It reads at most `REQUEST_BYTES` in total. */
export function localDisk(): Disk {
  let room = REQUEST_BYTES;
  async function read(path: string, followsLink: boolean): Promise<FileState> {
    let stats: Stats | undefined;
    try {
      // Looked at before it is opened, since opening a device or a pipe has effects of its own.
      stats = await (followsLink ? stat : lstat)(path);
      const problem = whyNotReadable(stats);
      if (problem) return existing(problem);
      if (stats.size > room) return existing("Together, the files of this request are too large to compare.");
      room -= stats.size;
      return await readText(path, stats.size);
    } catch (error) {
      if (errorCode(error) === "ENOENT") return MISSING;
      const cause = errorCode(error) === "EACCES" ? "permission denied" : errorCode(error);
      return { problem: `It can't be read: ${cause}.`, exists: stats && true };
    }
  }
  return { follow, read };
}

/** A disk that can't be looked at. Paths are then judged as they are written. */
export const unreachableDisk = (problem: string): Disk => ({
  follow: async (path) => path,
  read: async () => ({ problem, exists: undefined }),
});
