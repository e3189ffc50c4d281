import type { Asking, Calls } from "./calls.js";
import { splitCommand } from "./command-line.js";
import type { ProcessInfo } from "./source.js";

const COLUMNS = ["uid", "pid", "ppid", "pgid", "stat", "tty", "lstart", "command"].flatMap((name) => [
  "-o",
  `${name}=`,
]);
const ROW = /^ *(-?\d+) +(\d+) +(\d+) +(\d+) +(\S+) +(\S+) +(\w+ +\w+ +\d+ +[\d:]+ +\d+) *(.*)$/;
/** After two calls for single processes in this time, one for all is cheaper than more of those. */
const BURST_MS = 500;

export interface Row {
  info: ProcessInfo;
  line: string;
  command: string;
  terminal: string | undefined;
  isOwn: boolean;
  isZombie: boolean;
}

function parseRow(line: string): Row | undefined {
  const [, uid, pid, parent, group, state = "", tty = "?", started, command = ""] = ROW.exec(line) ?? [];
  const startedAt = Date.parse(`${started} UTC`);
  if (!pid || Number.isNaN(startedAt)) return undefined;
  const isOwn = Number(uid) === process.getuid?.();
  const terminal = tty.startsWith("?") ? undefined : `/dev/${tty}`;
  const info = {
    pid: Number(pid),
    start: String(startedAt),
    startedAt,
    parent: Number(parent),
    ...splitCommand(command),
    leadsJob: pid === group,
    hasTerminal: terminal !== undefined,
    isStopped: state.startsWith("T"),
    isForeground: state.includes("+") && !state.startsWith("T"),
  };
  return { info, line, command, terminal, isOwn, isZombie: state.startsWith("Z") };
}

/** What `ps` last said of each process. A failed call leaves it as it was. */
export class PsRows {
  readonly #calls: Calls;
  #rows = new Map<number, Row>();
  /** When each process was last asked about by its pid. */
  readonly #askedAt = new Map<number, number>();
  #allAskedAt = Number.NEGATIVE_INFINITY;
  #recentCalls: number[] = [];
  /** The milliseconds that the quickest call for all processes has taken. */
  quickestScan = Number.POSITIVE_INFINITY;

  constructor(calls: Calls) {
    this.#calls = calls;
  }

  /** With no new call. */
  known(): ReadonlyMap<number, Row> {
    return this.#rows;
  }

  all(asking: Asking): Row[] {
    if (this.#allAskedAt < asking.since) this.#ask(asking, undefined);
    return [...this.#rows.values()];
  }

  of(asking: Asking, pids: readonly number[]): Row[] {
    // A process that no call has listed may have started since.
    const isOld = (pid: number): boolean =>
      (this.#askedAt.get(pid) ?? (this.#rows.has(pid) ? this.#allAskedAt : Number.NEGATIVE_INFINITY)) < asking.since;
    const old = pids.filter(isOld);
    if (old.length > 0) {
      const now = performance.now();
      this.#recentCalls = [...this.#recentCalls.filter((at) => now - at < BURST_MS), now];
      this.#ask(asking, old, this.#recentCalls.length > 2);
    }
    return pids.flatMap((pid) => this.#rows.get(pid) ?? []);
  }

  #ask(asking: Asking, pids: number[] | undefined, forAll = pids === undefined): void {
    // This process must be in every answer, which tells an empty one from a failure.
    const selection = forAll ? ["-A"] : ["-p", [process.pid, ...(pids ?? [])].join(",")];
    const take = (output: string, askedAt: number): boolean => {
      const earlier = new Map([...this.#rows.values()].map((row) => [row.line, row]));
      const rows = output.split("\n").flatMap((line) => earlier.get(line) ?? parseRow(line) ?? []);
      if (!rows.some(({ info }) => info.pid === process.pid)) return false;
      if (forAll) this.#takeAll(askedAt);
      for (const pid of pids ?? []) {
        this.#askedAt.set(pid, askedAt);
        this.#rows.delete(pid);
      }
      for (const row of rows) this.#rows.set(row.info.pid, row);
      return true;
    };
    this.#calls.make(asking, { argv: ["ps", "-ww", ...COLUMNS, ...selection], take });
  }

  #takeAll(askedAt: number): void {
    this.quickestScan = Math.min(this.quickestScan, performance.now() - askedAt);
    this.#allAskedAt = askedAt;
    for (const [pid, at] of this.#askedAt) if (at <= askedAt) this.#askedAt.delete(pid);
    this.#rows = new Map([...this.#rows].filter(([pid]) => this.#askedAt.has(pid)));
  }
}
