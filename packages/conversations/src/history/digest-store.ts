import { closeSync, fstatSync, openSync, readFileSync, readSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { listFolder, makeFolder, pidExists, unlessUnavailable } from "@fleet/system";
import { LENGTHS_BYTES, rangeOf, type Section, sectionOf } from "./digest.js";

const DRAFT = /\.(\d+)\.draft$/;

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

  /** They are of one version of the digest, even if another command replaces it meanwhile. */
  sections(name: string, ...wanted: Section[]): (Buffer | undefined)[] {
    const kept = this.#inMemory.get(name);
    if (kept) return wanted.map((section) => sectionOf(kept, section));
    const read = (path: string): (Buffer | undefined)[] => {
      const file = openSync(path, "r");
      try {
        const [lengths, { size }] = [readAt(file, 0, LENGTHS_BYTES), fstatSync(file)];
        return wanted.map((section) => {
          const range = rangeOf(section, lengths, size);
          return range && readAt(file, ...range);
        });
      } finally {
        closeSync(file);
      }
    };
    return this.#withPath(name, read) ?? [];
  }

  put(name: string, digest: Buffer): void {
    const isWritten = this.#withPath(name, (path) => {
      const draft = `${path}.${process.pid}.draft`;
      makeFolder(join(path, ".."));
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
    return folder ? unlessUnavailable(() => use(join(folder, name))) : undefined;
  }
}
