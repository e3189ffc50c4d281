import type { Adapter, ProcessRole } from "@fleet/adapters";
import type { ProcessInfo, ProcessInspector } from "@fleet/system";

/**
 * What a process is to its agent. `ps` prints `claude "update the docs"` as it does a subcommand with two arguments, so
 * there the terminal decides: only an interactive agent reads it key by key.
 */
export function roleOf(
  adapter: Adapter | undefined,
  info: ProcessInfo,
  processes: ProcessInspector,
): ProcessRole | undefined {
  const { argv, argvWithPrompt, pid, parent, leadsJob, isForeground, isStopped } = info;
  const role = adapter?.processRole?.(argv);
  if (role === "agent" || !argvWithPrompt || !(isForeground || isStopped)) return role;
  if (adapter?.processRole?.(argvWithPrompt) !== "agent" || adapter.attachesTo?.(argv)) return role;
  // An agent's own children share its terminal. A launcher's child has the launcher's arguments.
  const isWhatWasTyped =
    leadsJob ||
    processes
      .read(parent)
      ?.argv.join(" ")
      .endsWith(argvWithPrompt.at(-1) ?? "");
  return isWhatWasTyped && processes.readsKeys?.(pid) ? "agent" : role;
}
