import type { ProcessId } from "@fleet/protocol";
import { errorCode } from "../files.js";
import { type Asking, NotYetKnown } from "./calls.js";
import type { ProcessInfo, ProcessSource } from "./source.js";

/** How old an answer may be, where another program gives it, for a caller that blocks and for one that doesn't. */
const MAX_AGE_MS = { block: 100, skip: 5000 };
const START_SLACK_MS = 2000;

export interface ProcessInspector extends Omit<ProcessSource, "read" | "environment"> {
  read(pid: number): ProcessInfo | undefined;
  readAll(pids: Iterable<number>): Map<number, ProcessInfo>;
  /** False only if it is known to have ended, which it also has if another process has got its pid. */
  isAlive(process: ProcessId): boolean;
  /** The same for many: those that have ended. */
  endedOf(processes: readonly ProcessId[]): Set<ProcessId>;
  /** The process itself, its parent, and so on up. */
  lineage(pid: number | null | undefined): ProcessInfo[];
  /** Only the named variables are kept, since the others may be keys. */
  variables(pid: number, names: readonly string[]): Record<string, string>;
  /** An inspector with the same knowledge, for a caller that waits for answers without blocking. */
  patient(): PatientInspector;
  /** From now on this inspector gives the answers that it has, and asks for newer ones in the background. */
  stopBlocking(): void;
}

export interface PatientInspector extends ProcessInspector {
  /**
   * Runs `work` with answers that are at most `maxAge` milliseconds old. Where another program has to give one, the work
   * is broken off and started again later, so it must ask before it changes anything. With /proc it runs at once.
   */
  whenKnown<T>(maxAge: number, work: () => T): T | Promise<T>;
}

/** Cheap, but also true of a zombie and of another process that got the same pid. */
export function pidExists(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === "EPERM";
  }
}

/** `ps` gives a start as a time, and /proc in ticks. Parts of fleet that use different sources must still agree. */
function mayHaveStarted(info: ProcessInfo, start: string): boolean {
  if (/^\d+$/.test(start)) return info.startedAt <= Number(start) + START_SLACK_MS;
  return info.start === start || (info.startTicks === undefined && /\.\d+$/.test(start));
}

type OpenSource = (asking: () => Asking) => ProcessSource;

export function createInspector(open: OpenSource, mode: keyof typeof MAX_AGE_MS = "block"): PatientInspector {
  let usualMode = mode;
  let current: Asking | undefined;
  const source = open(() => current ?? { mode: usualMode, since: performance.now() - MAX_AGE_MS[usualMode] });

  function readAll(pids: Iterable<number>): Map<number, ProcessInfo> {
    const present = [...new Set(pids)].filter(pidExists);
    return new Map(present.length === 0 ? [] : source.read(present).map((info) => [info.pid, info]));
  }
  const read = (pid: number): ProcessInfo | undefined => readAll([pid]).get(pid);
  const isUnknown = (pid: number): boolean => source.isUnknown(pid) && pidExists(pid);

  function endedOf(processes: readonly ProcessId[]): Set<ProcessId> {
    const found = readAll(processes.map(({ pid }) => pid));
    return new Set(
      processes.filter(({ pid, start }) => {
        const info = found.get(pid);
        return info ? !mayHaveStarted(info, start) : start === "gone" || !isUnknown(pid);
      }),
    );
  }

  function lineage(pid: number | null | undefined): ProcessInfo[] {
    const info = pid && pid > 1 ? read(pid) : undefined;
    return info ? [info, ...lineage(info.parent)] : [];
  }

  function variables(pid: number, names: readonly string[]): Record<string, string> {
    const pairs = source.environment(pid).map((entry) => entry.split(/=(.*)/s, 2));
    return Object.fromEntries(pairs.filter(([name = "", value]) => value && names.includes(name)));
  }

  function attempt<T>(since: number, work: () => T): T | Promise<T> {
    const outer = current;
    current = { since, mode: "throw" };
    try {
      return work();
    } catch (error) {
      if (!(error instanceof NotYetKnown)) throw error;
      return error.known.then(() => attempt(since, work));
    } finally {
      current = outer;
    }
  }

  return {
    ...source,
    read,
    readAll,
    isUnknown,
    endedOf,
    isAlive: (process) => endedOf([process]).size === 0,
    lineage,
    variables,
    patient: () => createInspector(open, "skip"),
    stopBlocking() {
      usualMode = "skip";
    },
    whenKnown: (maxAge, work) => attempt(performance.now() - maxAge, work),
  };
}

/** Reads with answers that are at most `maxAge` milliseconds old, and never blocks. */
export async function askProcesses<T>(
  processes: ProcessInspector,
  maxAge: number,
  read: (processes: ProcessInspector) => T,
): Promise<T> {
  const patient = processes.patient();
  return patient.whenKnown(maxAge, () => read(patient));
}
