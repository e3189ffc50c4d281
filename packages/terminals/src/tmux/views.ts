import { randomUUID } from "node:crypto";
import { type PaneAddress, type PaneScreen, tmux } from "./panes.js";

/** A pane at one instant, with all that decides whether it may be typed into. */
export interface PaneView extends PaneAddress, PaneScreen {
  /** The screen's rows, without trailing spaces. */
  rows: string[];
  /** The same rows with dim text, such as a placeholder, blanked out. */
  brightRows: string[];
  columns: number;
  cursor: { x: number; y: number };
  /** The pane's first process. */
  pid: number;
  tty: string;
  /** The name of its foreground program. */
  command: string;
  /** Copy mode or a chooser covers it. */
  isInMode: boolean;
  isSynchronized: boolean;
  /** It is dead, or its input is turned off. */
  isInputOff: boolean;
}

/** After a timeout it is unknown whether a key was sent, so this deadline is longer than for other tmux calls. */
export const DEADLINE_MS = 8000;

const FIELDS = [
  ...["pane_id", "pane_pid", "pane_tty", "pane_width", "cursor_x", "cursor_y", "pane_in_mode"],
  ...["pane_synchronized", "pane_dead", "pane_input_off", "pane_current_command", "pane_title"],
];

// biome-ignore lint/suspicious/noControlCharactersInRegex: styles, links and character sets, as tmux prints them
const MARKUP = /\x1b\[([\d;:]*)m|\x1b\]8;.*?\x1b\\|[\x0e\x0f]/;

function isDimAfter(wasDim: boolean, style: string): boolean {
  // A colour's own numbers, as in `38;2;0;0;0`, are no attributes.
  const codes = style.replace(/(?<=^|;)[345]8;(5;\d+|2;\d+;\d+;\d+)/g, "39").split(";");
  const last = codes.findLast((code) => ["", "0", "2", "22"].includes(code));
  return last === undefined ? wasDim : last === "2";
}

const toRows = (text: string): string[] => text.split("\n").map((row) => row.replace(/ +$/, ""));

/** Reads what `capture-pane -e` prints. A style lasts from one row into the next. */
export function parseCapture(capture: string): Pick<PaneView, "text" | "rows" | "brightRows"> {
  let [text, bright, isDim] = ["", "", false];
  for (const [index, part] of capture.replace(/\n$/, "").split(MARKUP).entries()) {
    if (index % 2 === 0) {
      text += part;
      bright += isDim ? part.replace(/[^\n]/gu, " ") : part;
    } else if (part !== undefined) isDim = isDimAfter(isDim, part);
  }
  const rows = toRows(text);
  return { text: rows.join("\n"), rows, brightRows: toRows(bright) };
}

function parseView(socket: string, output: string): PaneView {
  const end = output.indexOf("\n");
  const [id = "", pid, tty = "", columns, x, y, modes, synchronized, dead, inputOff, command = "", ...title] = output
    .slice(0, end)
    .split("\t");
  return {
    ...{ socket, id, pid: Number(pid), tty, command, title: title.join("\t") },
    ...parseCapture(output.slice(end + 1)),
    columns: Number(columns),
    cursor: { x: Number(x), y: Number(y) },
    // A missing value counts as unsafe to type into.
    isInMode: modes !== "0",
    isSynchronized: synchronized !== "0",
    isInputOff: dead !== "0" || inputOff !== "0",
  };
}

/** The panes by id, read with one process. Empty if the server, or any of them, has gone. */
export async function viewPanes(socket: string, ids: readonly string[]): Promise<Map<string, PaneView>> {
  // Unguessable, so that no pane's text can pass for another pane.
  const mark = randomUUID();
  const format = mark + FIELDS.map((field) => `#{${field}}`).join("\t");
  const commands = ids.flatMap((id) => [
    ["display-message", "-p", "-t", id, format],
    ["capture-pane", "-p", "-e", "-t", id],
  ]);
  const [, ...outputs] = (await tmux(socket, commands, "", DEADLINE_MS).catch(() => "")).split(mark);
  return new Map(outputs.map((output) => parseView(socket, output)).map((view) => [view.id, view]));
}
