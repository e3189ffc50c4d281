import { reportOn } from "@fleet/journal";
import { adapterOf, type EvidenceContext, liveSessions, type Source } from "./context.js";

const SCAN_MS = 700;

const words = (text: string): string =>
  ` ${text
    .replace(/["'\\]/g, "")
    .replace(/\s+/g, " ")
    .trim()} `;

/** A shell execs a single simple command, so its process shows no quotes and perhaps a longer path. */
function runsCommand(argv: readonly string[], command: string): boolean {
  const line = words(argv.join(" "));
  return line.includes(words(command)) || line.includes(`/${words(command).trimStart()}`);
}

/** Detects that a command was approved by finding its process, for agents that report this in no other way. */
export function approvedCommands(context: EvidenceContext): Source {
  return {
    name: "approved commands",
    maxAge: 100,
    check(tick) {
      if (tick === undefined) return;
      for (const session of liveSessions(context)) {
        const { hookParent, requests } = session;
        if (requests.length === 0 || !hookParent || !adapterOf(context, session)?.evidence?.spawnsCommands) continue;
        const children = context.table.scan(SCAN_MS).childrenOf(hookParent);
        for (const { id, since, detail, cwd } of requests) {
          const command = detail?.command;
          const child = children.find(
            ({ pid, argv, startedAt }) =>
              command &&
              startedAt > since - context.processes.startPrecision &&
              runsCommand(argv, command) &&
              // A daemon's other sessions may run the same command.
              (!session.inDaemon || `${context.processes.folderOf(pid)}/`.startsWith(`${cwd ?? session.cwd}/`)),
          );
          if (child) context.record([reportOn(session, "process", { event: "RequestResolved", request_id: id })]);
        }
      }
    },
  };
}
