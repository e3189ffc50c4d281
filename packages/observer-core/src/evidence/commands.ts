import { reportOn } from "../reports.js";
import { adapterOf, liveSessions, type Scene, type Source } from "./scene.js";
import { folderOf } from "./system.js";

/** Start times come in hundredths of a second. */
const START_PRECISION_MS = 20;

const words = (text: string): string =>
  ` ${text
    .replace(/["'\\]/g, "")
    .replace(/\s+/g, " ")
    .trim()} `;

/** A shell that has one simple command becomes that command, with its quotes gone and perhaps a longer path. */
export function runsCommand(argv: readonly string[], command: string): boolean {
  const line = words(argv.join(" "));
  return line.includes(words(command)) || line.includes(`/${words(command).trimStart()}`);
}

/** Where nothing else shows that a command was approved, its process does. */
export function approvedCommands(scene: Scene): Source {
  return {
    name: "approved commands",
    check(tick) {
      if (tick === undefined) return;
      for (const session of liveSessions(scene)) {
        const { hookParent, requests } = session;
        if (requests.length === 0 || !hookParent || !adapterOf(scene, session)?.evidence?.spawnsCommands) continue;
        const children = scene.processes.scan().childrenOf(hookParent);
        for (const { id, since, detail, cwd } of requests) {
          const command = detail?.command;
          const child = children.find(
            ({ pid, argv, startedAt }) =>
              command &&
              startedAt > since - START_PRECISION_MS &&
              runsCommand(argv, command) &&
              // A daemon's other sessions may run the same command.
              (!session.inDaemon || `${folderOf(pid)}/`.startsWith(`${cwd ?? session.cwd}/`)),
          );
          if (child) scene.record([reportOn(session, "process", { event: "RequestResolved", request_id: id })]);
        }
      }
    },
  };
}
