import type { Adapter, Place } from "@fleet/adapters";
import { passedVariables } from "@fleet/hook-client/internal";
import { roleOf } from "@fleet/journal";
import { isContained, isSamePath, type ProcessInfo, type ProcessInspector } from "@fleet/system";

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
  readonly #young = new Set<number>();
  #scannedAt = Number.NEGATIVE_INFINITY;

  constructor(processes: ProcessInspector, adapters: readonly Adapter[], place: Place) {
    this.#processes = processes;
    this.#adapters = adapters;
    this.#place = place;
  }

  /** With a `maxAge` for a decision that a process which has only just started would change. */
  scan(maxAge = this.#processes.scanLifetime()): this {
    if (performance.now() - this.#scannedAt < maxAge) return this;
    const pids = new Set(this.#processes.list());
    for (const pid of this.#known.keys()) if (!pids.has(pid)) this.#forget(pid);
    const unread = [...pids].filter((pid) => !this.#known.has(pid) || this.#young.has(pid));
    const found = this.#processes.readAll(unread);
    for (const pid of unread) this.#note(pid, found.get(pid));
    this.#scannedAt = performance.now();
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
    this.#young.delete(pid);
    this.#agents.delete(pid);
    this.#viewers.delete(pid);
  }

  #note(pid: number, info: ProcessInfo | undefined): void {
    const agent = info && this.#asAgent(info);
    this.#forget(pid);
    this.#known.set(pid, info);
    if (info && Date.now() - info.startedAt < YOUNG_MS + this.#processes.startPrecision) this.#young.add(pid);
    const shows = agent?.adapter.attachesTo?.(agent.argv);
    if (agent && shows) this.#viewers.set(pid, { ...agent, shows });
    else if (agent) this.#agents.set(pid, agent);
  }

  #asAgent(info: ProcessInfo): AgentProcess | undefined {
    const adapter =
      info.hasTerminal &&
      this.#adapters.find((each) => roleOf(each, info, this.#processes) === "agent" || each.attachesTo?.(info.argv));
    // An agent in a container reports under another pid, and would get a second row.
    if (!adapter || isContained(info.pid)) return undefined;
    // Of an agent that starts itself again, only the second process counts.
    const { relaunchVariable: mark } = adapter;
    if (mark !== undefined && !this.#processes.variables(info.pid, [mark])[mark]) return undefined;
    const { HOME: home, ...env } = this.variables(info.pid, adapter);
    return home !== undefined && isSamePath(home, this.#place.home) ? { ...info, adapter, env } : undefined;
  }
}
