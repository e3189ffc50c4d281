import { statSync } from "node:fs";
import { jsonLines, readRange, unlessUnavailable } from "@fleet/system";

/** How far back a first look goes. A transcript may have a hundred megabytes. */
const LOOK_BACK_BYTES = 512 * 1024;
const MOST_AT_ONCE_BYTES = 4 * 1024 * 1024;
const OVERLAP_BYTES = 64;

/** Follows a file of JSON lines, reading new bytes only. */
export class Tail {
  readonly path: string;
  #offset: number | undefined;
  /** The bytes before the offset. If they differ next time, the file has been rewritten. */
  #overlap = Buffer.alloc(0);
  #version = "";

  constructor(path: string) {
    this.path = path;
  }

  /** The whole lines that have come since the last call. After a rewrite, some may come a second time. */
  read(): unknown[] {
    const stats = unlessUnavailable(() => statSync(this.path, { throwIfNoEntry: false }));
    const version = `${stats?.size} ${stats?.mtimeMs}`;
    if (!stats || version === this.#version) return [];
    this.#version = version;
    const bytes = unlessUnavailable(() => this.#newBytes(stats.size)) ?? Buffer.alloc(0);
    const whole = bytes.subarray(0, bytes.lastIndexOf(10) + 1);
    this.#offset = (this.#offset ?? 0) + whole.length;
    if (whole.length > 0) this.#overlap = Buffer.from(whole.subarray(-OVERLAP_BYTES));
    return [...jsonLines(whole)];
  }

  #newBytes(size: number): Buffer {
    if (this.#offset !== undefined && size - this.#offset <= MOST_AT_ONCE_BYTES) {
      const { length } = this.#overlap;
      const bytes = readRange(this.path, this.#offset - length, MOST_AT_ONCE_BYTES + length);
      if (bytes.subarray(0, length).equals(this.#overlap) && size >= this.#offset) return bytes.subarray(length);
    }
    // Start near the end. The first line is then cut, so it doesn't parse and is skipped.
    this.#offset = Math.max(0, size - LOOK_BACK_BYTES);
    this.#overlap = Buffer.alloc(0);
    return readRange(this.path, this.#offset, LOOK_BACK_BYTES);
  }
}
