import { setTimeout as pause } from "node:timers/promises";

/** Asks until `probe` gives something, or the time is up. */
export async function within<T>(milliseconds: number, probe: () => T | Promise<T>, everyMs = 50): Promise<T> {
  for (const deadline = performance.now() + milliseconds; ; await pause(everyMs)) {
    const value = await probe();
    if (value || performance.now() > deadline) return value;
  }
}
