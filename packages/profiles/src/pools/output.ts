import type { Readable, Writable } from "node:stream";
import { finished } from "node:stream/promises";
import { setImmediate as nextTurn } from "node:timers/promises";

/** An agent prints its error just before it exits. One that runs on for this long is streaming, so pass it on. */
const HOLD_MS = 3000;
const MOST_HELD_BYTES = 1024 * 1024;
const TAIL_BYTES = 16 * 1024;
/** A process that the agent left running may keep its streams open for good. */
const DRAIN_MS = 500;

export interface Relay {
  /** The end of what the agent printed. */
  tail(): string;
  hasPassedOn(): boolean;
  /** Reads what is left, once the agent has exited. */
  drain(): Promise<void>;
  /** Writes what has been held back. */
  release(to?: Writable): void;
}

/** Passes a stream on. With `holds`, its start is buffered, so that a failed attempt's output can go to stderr. */
export function relay(source: Readable, target: Writable, holds: boolean): Relay {
  let held: Buffer[] | undefined = holds ? [] : undefined;
  let tail = Buffer.alloc(0);
  let bytes = 0;
  let hasExited = false;
  let timer: NodeJS.Timeout | undefined;
  const resume = (): void => void source.resume();

  function release(to = target): void {
    clearTimeout(timer);
    if (held?.length) to.write(Buffer.concat(held));
    held = undefined;
  }

  target.on("drain", resume);
  source.on("data", (chunk: Buffer) => {
    tail = Buffer.concat([tail, chunk]).subarray(-TAIL_BYTES);
    bytes += chunk.length;
    if (bytes > MOST_HELD_BYTES) release();
    if (held) {
      held.push(chunk);
      if (!hasExited) timer ??= setTimeout(release, HOLD_MS);
    } else if (!target.write(chunk) && !hasExited) source.pause();
  });

  async function drain(): Promise<void> {
    hasExited = true;
    clearTimeout(timer);
    target.off("drain", resume);
    await Promise.allSettled([finished(source.resume(), { signal: AbortSignal.timeout(DRAIN_MS) })]);
    // On a busy machine the timeout may fire before the last bytes are read, so yield to the event loop once more.
    await nextTurn();
    source.destroy();
  }

  return { tail: () => tail.toString(), hasPassedOn: () => bytes > 0 && !held, drain, release };
}
