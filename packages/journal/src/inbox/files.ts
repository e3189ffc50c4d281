import { lstatSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { LIMITS } from "@fleet/protocol";
import { parseJson } from "@fleet/protocol/internal";
import {
  collectGarbage,
  errorCode,
  type FleetPaths,
  listFolder,
  pidExists,
  readRange,
  unlessUnavailable,
} from "@fleet/system";
import { formatInboxFile, INBOX_PROBES, INBOX_SLOTS, type InboxHeader, parseInboxFile } from "./format.js";

export interface InboxFile {
  path: string;
  /** Name, inode and mtime. It is stable while the file is unchanged, and differs for a later file in the same slot. */
  id: string;
  slot: number;
  writtenAt: number;
  size: number;
}

export type SkipCause = "malformed" | "too_large" | "too_deep" | "unusable" | "unknown_tool";

export type InboxContent =
  | { status: "complete"; header: InboxHeader; payload: unknown }
  | { status: "incomplete" }
  | { status: "skipped"; cause: SkipCause };

const HEADER_ALLOWANCE = 16 * 1024;
const LARGE_BYTES = 2 * 1024 * 1024;
// A sandboxed writer's pid can't be checked, so an incomplete file gets both a shortest and a longest wait.
const WRITER_GRACE_MS = 1000;
const WRITER_PATIENCE_MS = 60_000;

/** Slots form a ring, so the first one comes just after the last. */
const slotOrder = (a: number, b: number): number => ((a - b + 2.5 * INBOX_SLOTS) % INBOX_SLOTS) - INBOX_SLOTS / 2;

function fileAt(path: string): InboxFile | undefined {
  const stats = unlessUnavailable(() => lstatSync(path, { bigint: true }));
  if (!stats?.isFile()) return undefined;
  const name = basename(path);
  const id = `${name}-${stats.ino}-${stats.mtimeNs}`;
  return { path, id, slot: Number(name), writtenAt: Number(stats.mtimeNs / 1000n) / 1000, size: Number(stats.size) };
}

/** Oldest first. File times tick in milliseconds, so ties go by the slot, which follows the writer's pid. */
export function listInbox(paths: FleetPaths): InboxFile[] {
  const files = listFolder(paths.inbox).flatMap((name) => fileAt(join(paths.inbox, name)) ?? []);
  return files.sort((a, b) => a.writtenAt - b.writtenAt || slotOrder(a.slot, b.slot));
}

function writerHasGone(file: InboxFile, pid: number | null | undefined): boolean {
  const age = Math.abs(Date.now() - file.writtenAt);
  return age > WRITER_PATIENCE_MS || (age > WRITER_GRACE_MS && !(pid && pidExists(pid)));
}

export function readInboxFile(file: InboxFile): InboxContent {
  if (file.size > LIMITS.hookInputBytes + HEADER_ALLOWANCE) return { status: "skipped", cause: "too_large" };
  if (file.size > LARGE_BYTES) collectGarbage();
  // Read only the size that the file had when its id was taken, because a file that has grown has a new id.
  const bytes = unlessUnavailable(() => readRange(file.path, 0, file.size));
  const parts = bytes && parseInboxFile(bytes);
  if (parts && parts.input.length > LIMITS.hookInputBytes) return { status: "skipped", cause: "too_large" };
  const json = parts && parseJson(parts.input.toString());
  if (parts && json?.ok) return { status: "complete", header: parts.header, payload: json.value };
  if (json && !json.ok && json.fault !== "malformed") return { status: "skipped", cause: json.fault };
  // The writer may have finished since the inbox was listed.
  const isAbandoned = writerHasGone(file, parts?.header.pid) && fileAt(file.path)?.size === file.size;
  return isAbandoned ? { status: "skipped", cause: "malformed" } : { status: "incomplete" };
}

// It only increases. Reusing a slot within one tick of the file clock would repeat an id and upset the order.
let nextSlot = process.pid;

/** Writes an inbox file as the hook script does, but in separate slots, so it can't crowd hooks out. False if full. */
export function writeInboxFile(paths: FleetPaths, header: InboxHeader, input: string | Buffer): boolean {
  const bytes = formatInboxFile(header, input);
  for (let probe = 0; probe < INBOX_PROBES; probe++) {
    const slot = INBOX_SLOTS + (nextSlot++ % INBOX_SLOTS);
    try {
      writeFileSync(join(paths.inbox, String(slot)), bytes, { flag: "wx", mode: 0o600 });
      return true;
    } catch (error) {
      if (errorCode(error) !== "EEXIST") throw error;
    }
  }
  return false;
}
