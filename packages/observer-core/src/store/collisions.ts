import { realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative } from "node:path";
import type { SessionRecord } from "@fleet/state";
import { unlessUnavailable } from "@fleet/system";

interface Edits {
  record: SessionRecord;
  root: string;
  /** From the root. */
  files: Set<string>;
}

const rootOf = ({ workplace, cwd }: SessionRecord): string | null => workplace?.checkout ?? cwd;
const counts = ({ end, host, touched }: SessionRecord): boolean => !end && host === null && touched.length > 0;
/** An agent is expected to work on the files of the one that started it. */
const areRelated = (a: SessionRecord, b: SessionRecord): boolean => a.parent === b.id || b.parent === a.id;

/** Agents may reach one checkout through different symbolic links. */
function editsOf(record: SessionRecord): Edits {
  const known = new Map<string, string>();
  function real(folder: string): string {
    if (!known.has(folder))
      known.set(folder, (!folder.includes("\0") && unlessUnavailable(() => realpathSync.native(folder))) || folder);
    return known.get(folder) ?? folder;
  }
  const root = real(rootOf(record) ?? "/");
  const files = record.touched
    .filter(isAbsolute)
    .map((path) => relative(root, join(real(dirname(path)), basename(path))));
  return { record, root, files: new Set(files.filter((file) => !file.startsWith("../"))) };
}

/** Which live sessions have edited the same files in one checkout. It works that out only when it is asked. */
export class Collisions {
  readonly #edits = new Map<string, Edits>();
  readonly #unread = new Map<string, SessionRecord>();
  /** For each session, the files that it shares with each other one. */
  readonly #shared = new Map<string, Map<string, string[]>>();

  note(before: SessionRecord | undefined, after: SessionRecord): void {
    const hasChanged = before?.touched !== after.touched || counts(before) !== counts(after);
    if (hasChanged && (counts(after) || this.#unread.has(after.id) || this.#edits.has(after.id)))
      this.#unread.set(after.id, after);
  }

  forget(record: SessionRecord): void {
    this.note(record, { ...record, touched: [] });
  }

  /** Catches up with what was noted. Returns the other sessions whose collisions that has changed. */
  update(): string[] {
    const affected = [...this.#unread.values()].flatMap((record) => this.#compare(record));
    this.#unread.clear();
    return affected;
  }

  of(id: string): [other: string, files: string[]][] {
    return [...(this.#shared.get(id) ?? [])];
  }

  #compare(record: SessionRecord): string[] {
    const own = counts(record) ? editsOf(record) : undefined;
    this.#edits.delete(record.id);
    const affected = [...this.#edits].flatMap(([id, other]) => {
      const isBeside = own?.root === other.root && !areRelated(record, other.record);
      const files = isBeside ? [...own.files].filter((file) => other.files.has(file)) : [];
      if (files.length === (this.#shared.get(id)?.get(record.id)?.length ?? 0)) return [];
      this.#set(id, record.id, files);
      this.#set(record.id, id, files);
      return id;
    });
    if (own) this.#edits.set(record.id, own);
    return affected;
  }

  #set(id: string, other: string, files: string[]): void {
    const all = this.#shared.get(id) ?? new Map<string, string[]>();
    if (files.length > 0) all.set(other, files);
    else all.delete(other);
    if (all.size > 0) this.#shared.set(id, all);
    else this.#shared.delete(id);
  }
}
