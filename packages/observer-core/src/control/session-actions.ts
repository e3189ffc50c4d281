import { setTimeout as pause } from "node:timers/promises";
import { FleetError } from "@fleet/protocol";
import type { SessionRecord } from "@fleet/state";
import { askProcesses } from "@fleet/system";
import { paneAddress, readPanes } from "@fleet/terminals/internal";
import { inspectAgent } from "./inspect-agent.js";
import { adapterNamed, type ControlParts } from "./transport.js";

const EXIT_DEADLINE_MS = 5000;

/** Asks the agent to end, and returns once it has. Only the very process that reported is ever signalled. */
export async function stopAgent(
  parts: Pick<ControlParts, "adapters" | "processes">,
  { tool, process: agent, end }: SessionRecord,
): Promise<void> {
  const adapter = adapterNamed(parts, tool);
  const hint = "End it in its own terminal.";
  if (!agent) throw new FleetError("fleet doesn't know this session's process.", { hint });
  const { info, role } = await inspectAgent(parts, adapter, agent);
  if (!info && !end && parts.processes.isAlive(agent))
    throw new FleetError(`fleet can't check that pid ${agent.pid} is still the agent.`, { hint });
  if (end || info?.start !== agent.start) throw new FleetError("That agent has already ended.");
  if (role === undefined || role === "shared")
    throw new FleetError(`Pid ${agent.pid} is not the agent itself.`, { hint });
  process.kill(agent.pid, "SIGTERM");
  const isAlive = (): Promise<boolean> => askProcesses(parts.processes, 200, (processes) => processes.isAlive(agent));
  for (const deadline = performance.now() + EXIT_DEADLINE_MS; await isAlive(); await pause(20)) {
    if (performance.now() > deadline)
      throw new FleetError(`Pid ${agent.pid} was asked to end, and still runs.`, { hint });
  }
}

export async function paneText({ env, end }: SessionRecord): Promise<string> {
  const address = end ? undefined : paneAddress(env);
  const screen = address && (await readPanes(address.socket, [address.id])).get(address.id);
  if (screen) return screen.text;
  throw new FleetError(address ? "Its tmux pane has gone." : "Only a running session in tmux has a pane to look at.");
}
