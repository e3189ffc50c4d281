import type { Adapter, ProcessRole } from "@fleet/adapters";
import { roleOf } from "@fleet/journal";
import type { ProcessId } from "@fleet/protocol";
import { askProcesses, type ProcessInfo } from "@fleet/system";
import type { ControlParts } from "./transport.js";

export interface InspectedAgent {
  info: ProcessInfo | undefined;
  role: ProcessRole | undefined;
}

/** What has an agent's pid now. Signals and keys must not rest on old answers, so a failed `ps` gives none. */
export const inspectAgent = (
  parts: Pick<ControlParts, "processes">,
  adapter: Adapter | undefined,
  agent: ProcessId | null,
  maxAge = 0,
): Promise<InspectedAgent> =>
  askProcesses(parts.processes, maxAge, (processes) => {
    const read = processes.read(agent?.pid ?? 0);
    const info = processes.failures().some((failure) => failure.startsWith("ps ")) ? undefined : read;
    return { info, role: info && (adapter?.processRole ? roleOf(adapter, info, processes) : "agent") };
  });
