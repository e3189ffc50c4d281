import type { ProcessId } from "@fleet/protocol";

export interface ProcessInfo extends ProcessId {
  parent: number;
  /** Unix milliseconds, early by at most the source's `startPrecision`. */
  startedAt: number;
  /** The clock ticks from boot to its start, where the source tells them. */
  startTicks?: string;
  argv: string[];
  /** Where the source can't tell a prompt's words from arguments: `argv` with those words as one. */
  argvWithPrompt?: string[];
  /** A shell has started it as a job of its own. */
  leadsJob: boolean;
  hasTerminal: boolean;
  /** A signal has suspended it. */
  isStopped: boolean;
  /** Its process group is the one that gets what is typed at its terminal. */
  isForeground: boolean;
}

/** One way to ask the system about this user's processes. What it can't tell is undefined, or empty. */
export interface ProcessSource {
  /** In milliseconds. */
  startPrecision: number;
  /** For how many milliseconds a scan of all processes should be reused. It is longer for a slower source. */
  scanLifetime(): number;
  list(): number[];
  /** Those of the processes that are alive. */
  read(pids: readonly number[]): ProcessInfo[];
  /** Whether `read` has left a process out because the system didn't tell, rather than because it has ended. */
  isUnknown(pid: number): boolean;
  childrenOf(pid: number): number[];
  /** Its `NAME=value` entries. */
  environment(pid: number): string[];
  folderOf(pid: number): string | undefined;
  openFiles(pid: number): string[];
  /** The terminal that it reads, such as `/dev/ttys003`. */
  terminalOf(pid: number): string | undefined;
  /** Whether its terminal has been seen to give it single keys. Only a source that gives `argvWithPrompt` tells. */
  readsKeys?(pid: number): boolean;
  /** Why the source can't tell, if it can't. */
  failures(): string[];
}
