import {
  closeSync,
  existsSync,
  fstatSync,
  openSync,
  readFileSync,
  readSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { listFolder, makeFolder, pidExists, unlessUnavailable } from "@fleet/system";
import { rangeOf, type Sections, sectionOf } from "./digest.js";

const DRAFT = /\.(\d+)\.draft$/;
/** Most digests are smaller, and so take one system call to read. */
const FIRST_READ_BYTES = 128 * 1024;

function readAt(file: number, start: number, end: number): Buffer {
  const bytes = Buffer.allocUnsafe(end - start);
  return bytes.subarray(0, readSync(file, bytes, 0, bytes.length, start));
}

/**
 * Digests by name. Each is a file that is replaced whole, so a kill or a second command can leave none half written.
 * With no folder, or one that can't be written, they are kept in memory.
 */
export class DigestStore {
  readonly #folder: string | undefined;
  readonly #inMemory = new Map<string, Buffer>();
  #first: Buffer | undefined;

  constructor(folder?: string) {
    this.#folder = folder;
  }

  /** Also removes the drafts of commands that were killed. */
  names(): string[] {
    const stored = this.#folder ? listFolder(this.#folder) : [];
    for (const name of stored) if (DRAFT.test(name) && !pidExists(Number(DRAFT.exec(name)?.[1]))) this.remove(name);
    return [...new Set([...stored.filter((name) => !DRAFT.test(name)), ...this.#inMemory.keys()])];
  }

  whole(name: string): Buffer | undefined {
    return this.#inMemory.get(name) ?? this.#withPath(name, (path) => readFileSync(path));
  }

  /**
   * The sections are of one version of the digest, even if another command replaces it meanwhile. The next reading
   * overwrites them, so `use` must copy what it keeps.
   */
  read<T>(name: string, use: (sections: Sections) => T): T | undefined {
    const kept = this.#inMemory.get(name);
    if (kept) return use((section) => sectionOf(kept, section));
    return this.#withPath(name, (path) => {
      this.#first ??= Buffer.allocUnsafe(FIRST_READ_BYTES);
      const first = this.#first;
      const file = openSync(path, "r");
      try {
        const filled = readSync(file, first, 0, first.length, 0);
        const size = filled < first.length ? filled : fstatSync(file).size;
        return use((section) => {
          const range = rangeOf(section, first, size);
          if (!range) return undefined;
          return range.end <= filled ? first.subarray(range.start, range.end) : readAt(file, range.start, range.end);
        });
      } finally {
        closeSync(file);
      }
    });
  }

  put(name: string, digest: Buffer): void {
    const isWritten = this.#withPath(name, (path) => {
      const draft = `${path}.${process.pid}.draft`;
      if (!existsSync(dirname(path))) makeFolder(dirname(path));
      writeFileSync(draft, digest, { mode: 0o600 });
      renameSync(draft, path);
      return true;
    });
    if (isWritten) this.#inMemory.delete(name);
    else this.#inMemory.set(name, digest);
  }

  remove(name: string): void {
    this.#inMemory.delete(name);
    this.#withPath(name, (path) => rmSync(path, { force: true }));
  }

  #withPath<T>(name: string, use: (path: string) => T): T | undefined {
    const folder = this.#folder;
    return folder ? unlessUnavailable(() => use(`${folder}/${name}`)) : undefined;
  }
}
