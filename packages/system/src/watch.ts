import { type FSWatcher, statSync, watch } from "node:fs";
import { unlessUnavailable } from "./files.js";

export interface Watch {
  /** Watches the path anew if it has been replaced. False while it can't be watched, and so must be polled. */
  renew(): boolean;
  close(): void;
}

export function watchPath(path: string, onChange: (name: string | null) => void): Watch {
  let current: { watcher: FSWatcher; identity: string } | undefined;

  function close(): void {
    current?.watcher.close();
    current = undefined;
  }

  function renew(): boolean {
    const stats = unlessUnavailable(() => statSync(path, { throwIfNoEntry: false }));
    const identity = stats && `${stats.ino} ${stats.birthtimeMs}`;
    if (identity === current?.identity) return current !== undefined;
    close();
    const watcher = identity ? unlessUnavailable(() => watch(path, (_, name) => onChange(name))) : undefined;
    if (watcher && identity) current = { watcher: watcher.on("error", close), identity };
    return current !== undefined;
  }

  renew();
  return { renew, close };
}

/** Returns a function that runs `work` after `delay`. Further calls during the delay share that run. */
export function coalesced(work: () => void, delay: number): () => void {
  let isScheduled = false;
  return () => {
    if (isScheduled) return;
    isScheduled = true;
    setTimeout(() => {
      isScheduled = false;
      work();
    }, delay);
  };
}

/** Runs `work` after each delay that is asked for. Requests within the same hundredth of a second share one run. */
export function alarm(work: () => void): (delay: number) => void {
  const set = new Set<number>();
  return (delay) => {
    const slot = Math.floor((performance.now() + delay) / 10) + 1;
    if (set.has(slot)) return;
    set.add(slot);
    setTimeout(() => set.delete(slot) && work(), delay + 10).unref();
  };
}
