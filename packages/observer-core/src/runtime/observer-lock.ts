import { rmSync, writeFileSync } from "node:fs";
import { collectorLock, observerLock } from "@fleet/journal";
import { FleetError } from "@fleet/protocol";
import { acquireLock, ensureHome, type FleetPaths, type Lock, systemProcesses, unlessUnavailable } from "@fleet/system";

async function take(paths: FleetPaths, folder: string): Promise<Lock> {
  const lock = await acquireLock(folder, "observer", ({ role }) => role !== "observer");
  if ("release" in lock) return lock;
  throw new FleetError(`Another ${lock.role} (pid ${lock.pid}) is at work in ${paths.home}.`, {
    hint: lock.role === "observer" ? "`fleet observer stop` ends it." : "Try again in a moment.",
  });
}

/** The hook script compares the start time with the one in /proc, in case the pid has been reused. */
function announce(paths: FleetPaths): void {
  const startTicks = systemProcesses.read(process.pid)?.startTicks ?? "";
  writeFileSync(paths.observerPid, `${process.pid} ${startTicks}\n`, { mode: 0o600 });
}

export interface ObserverLock extends Lock {
  /** From now on hooks start clients again, so call it before the last look at the inbox. */
  removePidFile(): void;
}

/** Makes this process the home's one observer, and its one collector. */
export async function takeObserverLock(paths: FleetPaths): Promise<ObserverLock> {
  ensureHome(paths);
  const observing = await take(paths, observerLock(paths));
  const removePidFile = (): void => unlessUnavailable(() => rmSync(paths.observerPid));
  try {
    // If the pid file can't be written, the hook script only starts clients that find the lock taken and exit.
    unlessUnavailable(() => announce(paths));
    const collecting = await take(paths, collectorLock(paths));
    function release(): void {
      collecting.release();
      observing.release();
    }
    function renew(): void {
      collecting.renew();
      observing.renew();
    }
    return { isHeld: collecting.isHeld, renew, removePidFile, release };
  } catch (error) {
    removePidFile();
    observing.release();
    throw error;
  }
}
