import { randomUUID } from "node:crypto";
import { run } from "../run.js";
import type { Variables } from "../terminal.js";

/** Pane ids are per server, so a pane is its server's socket and its id. */
export interface PaneAddress {
  socket: string;
  id: string;
}

export interface Pane extends PaneAddress {
  /** `session:window.pane`. */
  label: string;
  /** The pane's first process. */
  pid: number;
  title: string;
}

export function paneAddress(env: Variables): PaneAddress | undefined {
  const socket = env.TMUX?.replace(/,[^,]*,[^,]*$/, "");
  return socket && /^%\d+$/.test(env.TMUX_PANE ?? "") ? { socket, id: env.TMUX_PANE as string } : undefined;
}

/** Runs several commands in one process. `-u` keeps non-ASCII text whatever the locale. */
export function tmux(
  socket: string,
  commands: readonly (readonly string[])[],
  input?: string,
  deadlineMs?: number,
): Promise<string> {
  // Any word that ends in a semicolon would end its command.
  const escaped = commands.map((command) => command.map((word) => word.replace(/;$/, "\\;")));
  const words = escaped.flatMap((command, index) => (index === 0 ? command : [";", ...command]));
  return run("tmux", ["-u", "-S", socket, ...words], { input, deadlineMs });
}

const PANE_FORMAT = "#{pane_id}\t#{pane_pid}\t#{session_name}:#{window_index}.#{pane_index}\t#{pane_title}";

/** Every pane of a server. Empty if it has gone. */
export async function listPanes(socket: string): Promise<Pane[]> {
  const output = await tmux(socket, [["list-panes", "-a", "-F", PANE_FORMAT]]).catch(() => "");
  return [...output.matchAll(/^(%\d+)\t(\d+)\t([^\t\n]*)\t(.*)$/gm)].map(
    ([, id = "", pid, label = "", title = ""]) => ({
      socket,
      id,
      pid: Number(pid),
      label,
      title,
    }),
  );
}

export interface PaneScreen {
  title: string;
  text: string;
}

/** What the panes show, by id, read with one process. A pane that has gone ends the batch, so some may be missing. */
export async function readPanes(socket: string, ids: readonly string[]): Promise<Map<string, PaneScreen>> {
  // Unguessable, so that no pane's text can pass for another pane.
  const mark = randomUUID();
  const commands = ids.flatMap((id) => [
    ["display-message", "-p", "-t", id, `${mark}#{pane_id} #{pane_title}`],
    ["capture-pane", "-p", "-t", id],
  ]);
  const output = await tmux(socket, commands).catch(() => "");
  const screens = output.split(mark).map((part) => /^(%\d+) (.*)\n([\s\S]*)$/.exec(part));
  return new Map(
    screens.flatMap((match) => (match ? [[match[1] ?? "", { title: match[2] ?? "", text: match[3] ?? "" }]] : [])),
  );
}
