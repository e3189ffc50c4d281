import { hash } from "node:crypto";
import { statSync } from "node:fs";
import { availableParallelism } from "node:os";
import type { Adapter, HistoryFile } from "@fleet/adapters";
import { listFolder, unlessUnavailable } from "@fleet/system";
import { type Head, type Origin, parseHead, REQUEST_BYTES, type Sections, sectionOf } from "./digest.js";
import type { DigestStore } from "./digest-store.js";
import { readDigest } from "./read-digest.js";
import { type DigestWorker, startWorker } from "./workers.js";

/** Less than this is read sooner than workers start. */
const WORTH_WORKERS_BYTES = 8 * 1024 * 1024;
const MOST_WORKERS = 2;
const FILES = { list: (folder: string): string[] => listFolder(folder).sort() };

/** One agent with the variables that lead it to one of its folders. */
export interface Account {
  adapter: Adapter;
  env: Record<string, string>;
}

export interface RefreshOptions {
  home: string;
  accounts: readonly Account[];
  /** Only the files about sessions whose ids start so, and without their text. */
  only?: string;
  /** A script that calls `serveDigests`. Without it, all is read in this thread. */
  worker?: URL;
  /** Bytes read so far, and to be read in all. */
  onProgress?(done: number, total: number): void;
  signal?: AbortSignal;
}

const nameOf = ({ tool, path, part = "" }: Origin): string => `${tool}.${hash("sha1", `${path} ${part}`)}`;

const statOf = (path: string) => unlessUnavailable(() => statSync(path, { throwIfNoEntry: false }));

function originOf({ adapter, env }: Account, { path, kind }: HistoryFile): Origin | undefined {
  const stats = statOf(path);
  if (!stats?.isFile() || stats.size === 0) return undefined;
  const log = kind === "database" ? statOf(`${path}-wal`) : undefined;
  const { ino, size, mtimeMs: changedAt, ctimeMs, birthtimeMs: bornAt } = stats;
  const revision = [ino, size, changedAt, ctimeMs, log?.size, log?.mtimeMs].join();
  return { path, kind, tool: adapter.name, env, revision, size, bornAt, changedAt };
}

/** The digests of all that the agents keep. */
export class Catalogue {
  readonly store: DigestStore;
  /** By name. */
  readonly heads = new Map<string, Head>();
  /** Each is read together with its head, whose lists it points into. */
  readonly requests = new Map<string, Float64Array>();
  readonly filters = new Map<string, Uint8Array>();
  /** How many adapters failed to list their files. */
  #unlisted = 0;

  constructor(store: DigestStore) {
    this.store = store;
    for (const name of store.names())
      if (!store.read(name, (sections) => this.#take(name, sections))) store.remove(name);
  }

  /** How many files could be read only in part or not at all. */
  get skipped(): number {
    const isSkipped = ({ isDamaged, isKnown, offset, origin }: Head): boolean =>
      isDamaged || (!isKnown && (offset > 0 || origin.kind === "text"));
    return this.#unlisted + [...this.heads.values()].filter(isSkipped).length;
  }

  /** Reads what is new, and drops the digests of what the agents have deleted. */
  async refresh(options: RefreshOptions): Promise<void> {
    const files = this.#find(options);
    await this.#read(files, options);
    const parts = new Map<string, Origin>();
    for (const [name, file] of files)
      for (const { id: part, revision } of this.heads.get(name)?.parts ?? []) {
        const origin = { ...file, part, revision, size: 0 };
        if (part.startsWith(options.only ?? "")) parts.set(nameOf(origin), origin);
      }
    await this.#read(parts, options);
    if (options.signal?.aborted) return;
    for (const name of this.heads.keys()) {
      if (files.has(name) || parts.has(name)) continue;
      this.heads.delete(name);
      this.requests.delete(name);
      this.filters.delete(name);
      this.store.remove(name);
    }
  }

  /** False for a digest that is damaged or of another version. */
  #take(name: string, sections: Sections): boolean {
    const head = parseHead(sections("head"));
    const requests = sections("requests");
    const filter = sections("filter");
    if (!head || !filter || !requests || requests.length % REQUEST_BYTES !== 0) return false;
    this.heads.set(name, head);
    this.requests.set(name, new Float64Array(new Uint8Array(requests).buffer));
    this.filters.set(name, Buffer.from(filter));
    return true;
  }

  #find({ home, accounts, only }: RefreshOptions): Map<string, Origin> {
    const found = new Map<string, Origin>();
    this.#unlisted = 0;
    for (const account of accounts) {
      try {
        for (const file of account.adapter.history?.find({ home, env: account.env }, FILES, only) ?? []) {
          const origin = originOf(account, file);
          const name = origin && nameOf(origin);
          if (origin && name && !found.has(name)) found.set(name, origin);
        }
      } catch {
        this.#unlisted++;
      }
    }
    return found;
  }

  async #read(
    origins: ReadonlyMap<string, Origin>,
    { accounts, only, worker, onProgress, signal }: RefreshOptions,
  ): Promise<void> {
    const unread = (name: string, { size }: Origin): number => {
      const head = this.heads.get(name);
      // A file that has changed without growing is read from its start.
      return head && size > head.origin.size ? size - head.offset : size;
    };
    const jobs: { name: string; origin: Origin; bytes: number }[] = [];
    origins.forEach((origin, name) => {
      if (this.heads.get(name)?.origin.revision !== origin.revision)
        jobs.push({ name, origin, bytes: unread(name, origin) });
    });
    // The largest go first, so that no worker is left alone with one at the end.
    jobs.sort((a, b) => a.bytes - b.bytes);
    const total = jobs.reduce((sum, { bytes }) => sum + bytes, 0);
    let done = 0;
    const work = async (helper?: DigestWorker): Promise<void> => {
      for (let job = jobs.pop(); job && !signal?.aborted; job = jobs.pop()) {
        const { name, origin, bytes } = job;
        const source = accounts.find(({ adapter }) => adapter.name === origin.tool)?.adapter.history;
        const earlier = this.heads.has(name) ? this.store.whole(name) : undefined;
        const digest =
          (await helper?.read(origin, earlier)) ??
          (source && (await readDigest(source, origin, earlier, only === undefined)));
        if (!digest || !this.#take(name, (section) => sectionOf(digest, section))) continue;
        this.store.put(name, digest);
        done += bytes;
        if (total >= WORTH_WORKERS_BYTES) onProgress?.(done, total);
      }
    };
    if (!worker || total < WORTH_WORKERS_BYTES) return work();
    const helpers = Array.from({ length: Math.min(MOST_WORKERS, availableParallelism()) }, () => startWorker(worker));
    await Promise.all(helpers.map((helper) => work(helper).finally(helper.close)));
  }
}
