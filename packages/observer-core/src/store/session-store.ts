import { foldJournal } from "@fleet/journal";
import { type JournalEntry, type Session, type SessionAction, type SessionDetail, sortSessions } from "@fleet/protocol";
import { type Change, changesOf, isExpired, linkOf, type SessionRecord } from "@fleet/state";
import type { FleetPaths } from "@fleet/system";
import { Collisions } from "./collisions.js";
import { distinctNames, shortName } from "./names.js";
import { type OfferOf, toDetail, toMirrorView, toSession } from "./view.js";

export const isListed = (record: SessionRecord): boolean => record.end?.cause !== "replaced";

/** Sessions that have ended, and helpers, are named separately, so that they never force a longer name on the user's own. */
const kindOf = ({ end, reason, parent }: SessionRecord): string =>
  end && reason !== "crash" ? "-" : parent ? "^" : "+";
const nameGroup = (record: SessionRecord): string => `${kindOf(record)}${shortName(record)}`;

const hasSameName = (a: SessionRecord, b: SessionRecord): boolean =>
  a.title === b.title &&
  a.project === b.project &&
  a.branch === b.branch &&
  a.cwd === b.cwd &&
  kindOf(a) === kindOf(b) &&
  isListed(a) === isListed(b);

/** The sessions that the journal has led to, and their names. */
export class SessionStore {
  readonly #records = new Map<string, SessionRecord>();
  readonly #groups = new Map<string, Set<string>>();
  readonly #names = new Map<string, string>();
  // Names are worked out when they are asked for, so that folding a long journal doesn't pay for them.
  readonly #unnamedGroups = new Set<string>();
  readonly #affected = new Set<string>();
  readonly #collisions = new Collisions();
  seq: number;
  /** Set by an observer. Without one, nothing can be answered. */
  offerOf: OfferOf | undefined;
  actionsOf: (record: SessionRecord) => SessionAction[] = () => [];
  queueOf: (record: SessionRecord) => Pick<Session, "queued" | "queueHeld"> = () => ({});
  promptRefusalOf: (record: SessionRecord) => string | undefined = () => undefined;
  /** Told of an entry that makes the reducer throw. Unless it throws in turn, that entry is passed over. */
  onFault = (_entry: JournalEntry, error: unknown): void => {
    throw error;
  };
  isLinkUp: (name: string) => boolean = () => false;

  constructor(records: Iterable<SessionRecord> = [], seq = 0) {
    this.seq = seq;
    for (const record of records) this.#put(record);
  }

  get records(): ReadonlyMap<string, SessionRecord> {
    return this.#records;
  }

  apply(entry: JournalEntry): Change[] {
    this.seq = Math.max(this.seq, entry.seq);
    const changes = changesOf(this.#records, entry, (error) => this.onFault(entry, error));
    for (const { after } of changes) this.#put(after);
    return changes;
  }

  /** Forgets the sessions that have left the list, and returns them. */
  expire(now: number): SessionRecord[] {
    const expired = [...this.#records.values()].filter((record) => isExpired(record, now));
    for (const record of expired) {
      this.#leaveGroup(record);
      this.#records.delete(record.id);
      this.#names.delete(record.id);
      this.#affected.delete(record.id);
      this.#collisions.forget(record);
    }
    return expired;
  }

  /** The sessions whose names or collisions another session has changed since the last call. */
  takeAffected(): SessionRecord[] {
    this.#catchUp();
    const affected = [...this.#affected].flatMap((id) => this.#records.get(id) ?? []);
    this.#affected.clear();
    return affected.filter(isListed);
  }

  view(record: SessionRecord): Session {
    this.#catchUp();
    const name = this.#names.get(record.id) ?? shortName(record);
    const session = record.mirror
      ? toMirrorView(record, record.mirror, name, this.isLinkUp(linkOf(record)))
      : toSession(record, name, this.offerOf);
    const collisions = this.#collisions
      .of(record.id)
      .map(([other, files]) => ({ session: other, name: this.#names.get(other) ?? other, files }));
    return {
      ...session,
      ...(collisions.length > 0 && { collisions }),
      actions: this.actionsOf(record),
      ...this.queueOf(record),
    };
  }

  list(): Session[] {
    return sortSessions([...this.#records.values()].filter(isListed).map((record) => this.view(record)));
  }

  detail(record: SessionRecord): SessionDetail {
    return { ...toDetail(record, this.view(record), this.offerOf), promptRefusal: this.promptRefusalOf(record) };
  }

  #put(record: SessionRecord): void {
    const before = this.#records.get(record.id);
    this.#records.set(record.id, record);
    this.#collisions.note(before, record);
    if (before && hasSameName(before, record)) return;
    if (before) this.#leaveGroup(before);
    if (!isListed(record)) return;
    const group = nameGroup(record);
    this.#groups.set(group, (this.#groups.get(group) ?? new Set<string>()).add(record.id));
    this.#unnamedGroups.add(group);
  }

  #leaveGroup(record: SessionRecord): void {
    const group = nameGroup(record);
    const members = this.#groups.get(group);
    members?.delete(record.id);
    if (members?.size === 0) this.#groups.delete(group);
    this.#unnamedGroups.add(group);
  }

  #catchUp(): void {
    for (const id of this.#collisions.update()) this.#affected.add(id);
    for (const group of this.#unnamedGroups) {
      const members = [...(this.#groups.get(group) ?? [])].sort().flatMap((id) => this.#records.get(id) ?? []);
      const names = distinctNames(group.slice(1), members);
      for (const [index, { id }] of members.entries()) {
        const name = names[index] ?? id;
        if (this.#names.has(id) && this.#names.get(id) !== name)
          for (const each of [id, ...this.#collisions.of(id).map(([other]) => other)]) this.#affected.add(each);
        this.#names.set(id, name);
      }
    }
    this.#unnamedGroups.clear();
  }
}

/** A store that passes over an entry which makes the reducer throw. */
export const tolerantStore = (records: Iterable<SessionRecord>, seq: number): SessionStore =>
  Object.assign(new SessionStore(records, seq), { onFault() {} });

/** The sessions as the journal has them. */
export function restoreStore(paths: FleetPaths, onEntry?: (entry: JournalEntry) => void): SessionStore {
  const { records, seq } = foldJournal(paths, onEntry);
  return tolerantStore(records.values(), seq);
}
