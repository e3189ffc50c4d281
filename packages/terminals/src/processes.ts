import { statSync } from "node:fs";
import { basename } from "node:path";
import { TERMINAL_VARIABLES } from "@fleet/protocol/internal";
import { systemProcesses } from "@fleet/system";
import type { Variables } from "./terminal.js";

export const terminalVariables = (pid: number): Variables => systemProcesses.variables(pid, TERMINAL_VARIABLES);

export const ttyOf = (pid: number | null | undefined): string | undefined =>
  pid ? systemProcesses.terminalOf(pid) : undefined;

/** This user's processes that run a program at a terminal. Other users' are left out, as their folder can't be read. */
export function atTerminals(program: string): { pid: number; args: string[] }[] {
  return [...systemProcesses.readAll(systemProcesses.list()).values()]
    .filter(
      ({ pid, hasTerminal, argv }) =>
        hasTerminal && basename(argv[0] ?? "") === program && systemProcesses.folderOf(pid),
    )
    .map(({ pid, argv }) => ({ pid, args: argv.slice(1) }));
}

/** Seconds since input was last read at a process's terminal, as `w` reckons them. */
export function idleSeconds(pid: number | undefined): number {
  const tty = ttyOf(pid);
  const readAt = tty ? statSync(tty, { throwIfNoEntry: false })?.atimeMs : undefined;
  return (Date.now() - (readAt ?? 0)) / 1000;
}
