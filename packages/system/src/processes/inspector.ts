import type { ProcessId } from "@fleet/protocol";
import { errorCode } from "../files.js";

export interface ProcessInfo extends ProcessId {
  parent: number;
  /** Unix milliseconds, to within a second. */
  startedAt: number;
  /** The clock ticks from boot to its start, where the source tells them. */
  startTicks?: string;
  argv: string[];
  hasTerminal: boolean;
  /** A signal has suspended it. */
  isStopped: boolean;
  /** Its process group is the one that gets what is typed at its terminal. */
  isForeground: boolean;
}

/** One way to ask the system about this user's processes. What it can't tell is undefined, or empty. */
export interface ProcessSource {
  /** For how many milliseconds a scan of all processes should be reused. It is longer for a slower source. */
  scanLifetime: number;
  list(): number[];
  /** Those of the processes that are alive. */
  read(pids: readonly number[]): ProcessInfo[];
  childrenOf(pid: number): number[];
  /** Its `NAME=value` entries. */
  environment(pid: number): string[];
  folderOf(pid: number): string | undefined;
  openFiles(pid: number): string[];
  /** The terminal that it reads, such as `/dev/ttys003`. */
  terminalOf(pid: number): string | undefined;
}

export interface ProcessInspector extends Omit<ProcessSource, "read" | "environment"> {
  read(pid: number): ProcessInfo | undefined;
  readAll(pids: Iterable<number>): Map<number, ProcessInfo>;
  /** False also where another process has got the same pid. */
  isAlive(process: ProcessId): boolean;
  /** The process itself, its parent, and so on up. */
  lineage(pid: number | null | undefined): ProcessInfo[];
  /** Only the named variables are kept, since the others may be keys. */
  variables(pid: number, names: readonly string[]): Record<string, string>;
}

/** Cheap, but also true of a zombie and of another process that got the same pid. */
export function pidExists(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === "EPERM";
  }
}

export function createInspector(source: ProcessSource): ProcessInspector {
  function readAll(pids: Iterable<number>): Map<number, ProcessInfo> {
    const present = [...new Set(pids)].filter(pidExists);
    return new Map(present.length === 0 ? [] : source.read(present).map((info) => [info.pid, info]));
  }
  const read = (pid: number): ProcessInfo | undefined => readAll([pid]).get(pid);
  function lineage(pid: number | null | undefined): ProcessInfo[] {
    const info = pid && pid > 1 ? read(pid) : undefined;
    return info ? [info, ...lineage(info.parent)] : [];
  }
  function variables(pid: number, names: readonly string[]): Record<string, string> {
    const pairs = source.environment(pid).map((entry) => entry.split(/=(.*)/s, 2));
    return Object.fromEntries(pairs.filter(([name = "", value]) => value && names.includes(name)));
  }
  return { ...source, read, readAll, lineage, variables, isAlive: ({ pid, start }) => read(pid)?.start === start };
}
