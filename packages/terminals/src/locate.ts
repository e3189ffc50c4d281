import { basename } from "node:path";
import { oneLine, type Terminal } from "@fleet/protocol";
import { systemProcesses } from "@fleet/system";
import type { Target, TerminalProgram, Variables } from "./terminal.js";
import { TERMINALS } from "./terminals/index.js";
import { macApp } from "./terminals/mac-app.js";

interface Found {
  terminal: TerminalProgram;
  id: string;
}

/** Of the terminals that the variables name, the one that is the nearest ancestor, or else the likeliest. */
export function innermost({ env, pid }: Target): Found | undefined {
  const named = TERMINALS.flatMap((terminal) => {
    const id = terminal.identify(env);
    return id === undefined ? [] : [{ terminal, id }];
  });
  for (const { argv } of named.length > 1 ? systemProcesses.lineage(pid).slice(1) : []) {
    const found = named.find(({ terminal }) => terminal.process?.test(basename(argv[0] ?? "")));
    if (found) return found;
  }
  const bundle = macApp.identify(env);
  return named[0] ?? (bundle ? { terminal: macApp, id: bundle } : undefined);
}

/** The innermost terminal that a process with these variables is in. It runs nothing. */
export function locate(env: Variables): Terminal | null {
  const found = innermost({ env });
  const program = oneLine(env.TERM_PROGRAM ?? "", 40);
  if (!found) return program && program !== "tmux" ? { kind: program.toLowerCase(), id: "", label: program } : null;
  const { terminal, id } = found;
  if (terminal === macApp) return { kind: program.toLowerCase() || terminal.kind, id: "", label: program || id };
  return { kind: terminal.kind, id, label: terminal.kind === "tmux" ? id : terminal.name };
}
