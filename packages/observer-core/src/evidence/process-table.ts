import type { Adapter, Place } from "@fleet/adapters";
import { passedVariables } from "@fleet/hook-client/internal";
import type { ProcessInfo, ProcessInspector } from "@fleet/system";

/** An agent at a terminal that has this user's home. Others report to another fleet, if to any. */
export interface AgentProcess extends ProcessInfo {
  adapter: Adapter;
  env: Record<string, string>;
}

/** A process that only shows a session. `shows` is the start of that session's id. */
type Viewer = AgentProcess & { shows: string };

/** A new process may still be a shell that is about to exec, so it is read again until it is this old. */
const YOUNG_MS = 3000;

/** The machine's processes. A scan lists the pids, and reads only those that are new. */
export class ProcessTable {
  readonly #processes: ProcessInspector;
  readonly #adapters: readonly Adapter[];
  readonly #place: Place;
  readonly #known = new Map<number, ProcessInfo | undefined>();
  readonly #agents = new Map<number, AgentProcess>();
  readonly #viewers = new Map<number, Viewer>();
  #young: number[] = [];
  #scannedAt = Number.NEGATIVE_INFINITY;

  constructor(processes: ProcessInspector, adapters: readonly Adapter[], place: Place) {
    this.#processes = processes;
    this.#adapters = adapters;
    this.#place = place;
  }

  /** `now` for a decision that a process which has only just started would change. */
  scan(urgency?: "now"): this {
    if (!urgency && performance.now() - this.#scannedAt < this.#processes.scanLifetime) return this;
    this.#scannedAt = performance.now();
    const pids = new Set(this.#processes.list());
    for (const pid of this.#known.keys()) if (!pids.has(pid)) this.#forget(pid);
    const unread = [...[...pids].filter((pid) => !this.#known.has(pid)), ...this.#young];
    const found = this.#processes.readAll(unread);
    for (const pid of unread) this.#note(pid, found.get(pid));
    this.#young = [...found.values()].filter((info) => Date.now() - info.startedAt < YOUNG_MS).map((info) => info.pid);
    return this;
  }

  agents(): AgentProcess[] {
    return [...this.#agents.values()];
  }

  viewers(): Viewer[] {
    return [...this.#viewers.values()];
  }

  childrenOf(pid: number): ProcessInfo[] {
    return [...this.#known.values()].filter((info): info is ProcessInfo => info?.parent === pid);
  }

  /** The process itself, its parent, and so on up. */
  lineage(pid: number): number[] {
    const line: number[] = [];
    for (
      let next = pid;
      next > 1 && !line.includes(next);
      next = (this.#known.get(next) ?? this.#processes.read(next))?.parent ?? 0
    ) {
      line.push(next);
    }
    return line;
  }

  /** The variables that a hook of this process would have passed on. */
  variables(pid: number, adapter: Adapter): Record<string, string> {
    return this.#processes.variables(pid, passedVariables([adapter]));
  }

  #forget(pid: number): void {
    this.#known.delete(pid);
    this.#agents.delete(pid);
    this.#viewers.delete(pid);
  }

  #note(pid: number, info: ProcessInfo | undefined): void {
    this.#forget(pid);
    this.#known.set(pid, info);
    const adapter =
      info?.hasTerminal &&
      this.#adapters.find((each) => each.processRole?.(info.argv) === "agent" || each.attachesTo?.(info.argv));
    if (!info || !adapter) return;
    // Of an agent that starts itself again, only the second process counts.
    const { relaunchVariable: mark } = adapter;
    if (mark !== undefined && !this.#processes.variables(pid, [mark])[mark]) return;
    const { HOME: home, ...env } = this.variables(pid, adapter);
    if (home !== this.#place.home) return;
    const shows = adapter.attachesTo?.(info.argv);
    if (shows) this.#viewers.set(pid, { ...info, adapter, env, shows });
    else this.#agents.set(pid, { ...info, adapter, env });
  }
}
