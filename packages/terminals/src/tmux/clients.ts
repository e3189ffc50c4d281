import { systemProcesses } from "@fleet/system";
import { listPanes, tmux } from "./panes.js";

export interface Client {
  name: string;
  pid: number;
  sessionId: string;
  /** The active pane of its current window. */
  paneId: string;
  /** Copy mode or a chooser covers that pane. */
  isCovered: boolean;
  /** Seconds since its last key. */
  idleFor: number;
  /** Undefined where tmux isn't told. */
  hasFocus: boolean | undefined;
  /** A control-mode client, which is a program and has no screen. */
  isControl: boolean;
  width: number;
}

const FIELDS = [
  ...["client_name", "client_pid", "session_id", "pane_id", "pane_in_mode"],
  ...["client_activity", "client_flags", "focus-events", "client_control_mode", "client_width"],
];

function parseClient(row: string): Client {
  const [name = "", pid, sessionId = "", paneId = "", modes, activity, flags = "", focusEvents, control, width] =
    row.split("\t");
  // Before tmux 3.2 there are no flags, and without `focus-events` every client counts as focused.
  const isToldOfFocus = flags !== "" && (focusEvents === "1" || !flags.includes("focused"));
  return {
    name,
    pid: Number(pid),
    sessionId,
    paneId,
    isCovered: modes !== "0",
    idleFor: Date.now() / 1000 - Number(activity),
    hasFocus: isToldOfFocus ? flags.includes("focused") : undefined,
    isControl: control === "1",
    width: Number(width) || 80,
  };
}

/** Terminal clients come before control-mode ones, and the last used first. Empty if the server has gone. */
export async function listClients(socket: string): Promise<Client[]> {
  const format = FIELDS.map((field) => `#{${field}}`).join("\t");
  const output = await tmux(socket, [["list-clients", "-F", format]]).catch(() => "");
  const clients = output.split("\n").filter(Boolean).map(parseClient);
  return clients.sort((a, b) => Number(a.isControl) - Number(b.isControl) || a.idleFor - b.idleFor);
}

export interface TmuxCaller {
  socket: string;
  /** Undefined in a key binding or a popup. */
  paneId: string | undefined;
  client: Client | undefined;
}

/** Where in tmux this process runs. Ancestry decides, since an editor started in a pane keeps its variables. */
export async function tmuxCaller(): Promise<TmuxCaller | undefined> {
  const [, socket, server, session] = /^(.+),(\d+),(-?\d+)$/.exec(process.env.TMUX ?? "") ?? [];
  const above = socket ? systemProcesses.lineage(process.pid).map(({ pid }) => pid) : [];
  if (!socket || !above.includes(Number(server))) return undefined;
  const [panes, clients] = await Promise.all([listPanes(socket), listClients(socket)]);
  const paneId = panes.find(({ pid }) => above.includes(pid))?.id;
  const client =
    clients.find((each) => each.paneId === paneId) ?? clients.find((each) => each.sessionId === `$${session}`);
  return { socket, paneId, client: client ?? clients[0] };
}
