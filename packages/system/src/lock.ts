import { lstatSync, lutimesSync, readlinkSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { FleetError } from "@fleet/protocol";
import { changedAt, errorCode, listFolder, unlessUnavailable } from "./files.js";
import { systemProcesses } from "./processes/index.js";
import { areApart, procTarget } from "./processes/namespace.js";
import { makeFolder } from "./write-files.js";

// A lock is a folder of numbered symlinks, and the highest one names the owner. Creating the next number is atomic, so
// if several processes find the owner dead, exactly one wins. A lock that expired by age could instead be stolen from a
// suspended process.

export interface LockOwner {
  pid: number;
  role: string;
  /** It runs in another pid namespace, so its pid means nothing here. */
  isForeign?: boolean;
}

export interface Lock {
  /** An owner that stays for long calls this often, so that its claim doesn't expire for other namespaces. */
  renew(): void;
  /** False once the folder has been removed under its owner. */
  isHeld(): boolean;
  release(): void;
}

const FREE = "free";
const UNUSED_KEPT_MS = 24 * 3_600_000;
// A pid from another namespace can't be checked, so its claim expires. A sandboxed client is done within seconds.
const FOREIGN_CLAIM_MS = 60_000;

const pidNamespace = (): string => procTarget("self/ns/pid")?.replace(/\D/g, "") ?? "";
const generations = (folder: string): number[] => listFolder(folder).map(Number).filter(Number.isInteger);
const latest = (folder: string): number => Math.max(0, ...generations(folder));
const claimAt = (link: string): string | undefined => unlessUnavailable(() => readlinkSync(link));

function ownerAt(link: string, contender?: string): LockOwner | undefined {
  const [role, pid, start, namespace] = claimAt(link)?.split(" ") ?? [];
  if (!role || start === undefined) return undefined;
  if (!areApart(namespace, pidNamespace()))
    return systemProcesses.isAlive({ pid: Number(pid), start }) ? { role, pid: Number(pid) } : undefined;
  const owner = { role, pid: Number(pid), isForeign: true };
  // A sandboxed client sees the observer in another namespace. After a sleep, that one's claim only seems old.
  if (contender === "client" && role !== "client") return owner;
  const claimedAt = lstatSync(link, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return Date.now() - claimedAt < FOREIGN_CLAIM_MS ? owner : undefined;
}

export const lockOwner = (folder: string): LockOwner | undefined => ownerAt(join(folder, String(latest(folder))));

/** Takes the lock, or returns the live process that has it. */
export function tryLock(folder: string, role: string): Lock | LockOwner {
  makeFolder(folder);
  const start = systemProcesses.read(process.pid)?.start ?? Math.floor(performance.timeOrigin);
  const claim = [role, process.pid, start, pidNamespace()].join(" ");
  const link = (generation: number): string => join(folder, String(generation));
  for (;;) {
    const mine = latest(folder) + 1;
    const owner = ownerAt(link(mine - 1), role);
    if (owner) return owner;
    try {
      symlinkSync(claim, link(mine));
    } catch (error) {
      if (errorCode(error) === "EEXIST") continue;
      throw error;
    }
    // A slow process may have recreated a number that others had used and deleted meanwhile. It must try again.
    if (latest(folder) !== mine) continue;
    for (const old of generations(folder)) if (old < mine) rmSync(link(old), { force: true });
    const isHeld = (): boolean => claimAt(link(mine)) === claim;
    const renew = (): void => unlessUnavailable(() => lutimesSync(link(mine), new Date(), new Date()));
    return {
      isHeld,
      renew,
      release: () => void (isHeld() && unlessUnavailable(() => symlinkSync(FREE, link(mine + 1)))),
    };
  }
}

/** Waits for the lock while `worthWaiting` says that its owner will let go. Otherwise returns the owner. */
export async function acquireLock(
  folder: string,
  role: string,
  worthWaiting: (owner: LockOwner) => boolean = () => true,
): Promise<Lock | LockOwner> {
  const deadline = performance.now() + 20_000;
  for (;;) {
    const result = tryLock(folder, role);
    if ("release" in result || !worthWaiting(result) || performance.now() > deadline) return result;
    await new Promise((resolve) => setTimeout(resolve, 10 + Math.random() * 20));
  }
}

/** Runs `work` under a lock, so that concurrent commands take turns. `what` names the subject in the error. */
export async function whileLocked<T>(folder: string, what: string, work: () => T): Promise<T> {
  const lock = await acquireLock(folder, "command");
  if (!("release" in lock)) {
    throw new FleetError(`Another fleet (pid ${lock.pid}) is changing ${what}.`, { hint: "Try again in a moment." });
  }
  try {
    return work();
  } finally {
    lock.release();
  }
}

/** The lock of one of many things, such as sessions. The locks in `parent` that have long been unused are removed. */
export function lockFolderFor(parent: string, key: string): string {
  for (const folder of listFolder(parent).map((name) => join(parent, name)))
    if (Date.now() - (changedAt(folder) ?? 0) > UNUSED_KEPT_MS && !lockOwner(folder))
      rmSync(folder, { recursive: true, force: true });
  return join(
    parent,
    process.getBuiltinModule("node:crypto").createHash("sha256").update(key).digest("hex").slice(0, 16),
  );
}
