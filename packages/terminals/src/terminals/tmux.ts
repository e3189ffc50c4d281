import { pidExists, systemProcesses } from "@fleet/system";
import { hasTerminal, isMissing, runInTerminal } from "../run.js";
import {
  type Arrival,
  LOOKING_SECONDS,
  nowhere,
  type Target,
  type TerminalProgram,
  throughClient,
} from "../terminal.js";
import { type Client, listClients, type TmuxCaller, tmuxCaller } from "../tmux/clients.js";
import { tmux as command, paneAddress } from "../tmux/panes.js";
import { tmuxWindows } from "../tmux/windows.js";

const JUST_TYPED_SECONDS = 3;

/** A pane has one placement for each tmux session that its window is linked to. */
interface Placement {
  sessionId: string;
  paneId: string;
  target: string;
}

async function placementsOf(socket: string, { id, pid, env }: Target & { id: string }): Promise<Placement[]> {
  const format = "#{session_id} #{window_id} #{pane_id} #{pane_pid}";
  const output = await command(socket, [["list-panes", "-a", "-F", format]]).catch((error: unknown) => {
    if (isMissing(error)) throw error;
    return "";
  });
  const rows = output.split("\n").map((row) => row.split(" "));
  const above = systemProcesses.lineage(pid).map((info) => String(info.pid));
  // A new server on the same socket gives the same ids to other panes.
  const server = Number(env.TMUX?.split(",").at(-2));
  const named = server > 0 && !pidExists(server) ? undefined : id;
  const wanted = rows.find(([, , , first = ""]) => above.includes(first))?.[2] ?? named;
  return rows
    .filter(([, , paneId]) => paneId && paneId === wanted)
    .map(([sessionId = "", windowId, paneId = ""]) => ({
      sessionId,
      paneId,
      target: `${sessionId}:${windowId}.${paneId}`,
    }));
}

const select = ({ target }: Placement): string[][] => [
  ["select-window", "-t", target],
  ["select-pane", "-t", target],
];

/** Attaches a client to a server that has none: in the caller's terminal, or in a new window of the caller's tmux. */
async function attach(socket: string, placement: Placement, caller: TmuxCaller | undefined): Promise<Arrival> {
  const args = ["-S", socket, "attach-session", "-t", placement.sessionId];
  const host = caller && (!caller.paneId || !hasTerminal()) ? caller.client : undefined;
  const canAttach = host || (hasTerminal() && caller?.socket !== socket);
  if (!canAttach) return nowhere("its tmux server has no client, so jump from a terminal to attach one");
  await command(socket, select(placement));
  if (!caller || !host) return { reached: "pane", attach: () => runInTerminal("tmux", args) };
  await command(caller.socket, [["new-window", "-t", `${host.sessionId}:`, "tmux", ...args]]);
  return { reached: "pane" };
}

function isLookedAt({ isControl, isCovered, hasFocus, idleFor }: Client): boolean {
  return !isControl && !isCovered && hasFocus !== false && idleFor < LOOKING_SECONDS[hasFocus ? "focused" : "unknown"];
}

export const tmux: TerminalProgram = {
  kind: "tmux",
  name: "tmux",
  process: /^tmux/,
  identify: (env) => paneAddress(env)?.id,
  // A program that was started in a pane and has its own terminal sets TERM_PROGRAM anew.
  opener: ({ env }) => ((env.TERM_PROGRAM ?? "tmux") === "tmux" ? tmuxWindows : undefined),

  async focus(target, outer) {
    const socket = paneAddress(target.env)?.socket ?? "";
    const [placements, clients, caller] = await Promise.all([
      placementsOf(socket, target),
      listClients(socket),
      tmuxCaller(),
    ]);
    const [first] = placements;
    if (!first) return nowhere("its tmux pane has gone");
    const placementFor = (client: Client) => placements.find(({ sessionId }) => sessionId === client.sessionId);
    const own = caller?.socket === socket ? caller.client : undefined;
    const client = own ?? clients.find(placementFor) ?? clients[0];
    if (!client) return attach(socket, first, caller);

    const there = placementFor(client);
    const switching = there ? [] : [["switch-client", "-c", client.name, "-t", first.sessionId]];
    await command(socket, [...select(there ?? first), ...switching]);
    if (own && own.idleFor < JUST_TYPED_SECONDS) return { reached: "pane" };
    const outside = await outer.focus(client.pid);
    return own ? { reached: "pane" } : throughClient(outside, `the terminal on ${client.name}`);
  },

  async isInView({ env, id, pid }, outer) {
    // Another terminal that was started in the pane has inherited its variables.
    if (env.TERM_PROGRAM && env.TERM_PROGRAM !== "tmux") return undefined;
    // Without a process, there is no telling which multiplexer is inside the other.
    if (env.ZELLIJ_SESSION_NAME && !pid) return undefined;
    const clients = await listClients(paneAddress(env)?.socket ?? "");
    const showing = clients.filter((client) => client.paneId === id && isLookedAt(client));
    return (await Promise.all(showing.map((client) => outer.isInView(client.pid)))).some(
      (verdict) => verdict !== false,
    );
  },
};
