import { randomUUID } from "node:crypto";
import { FleetError } from "@fleet/protocol";
import { askProcesses, systemProcesses } from "@fleet/system";
import { succeeds } from "../run.js";
import { tmux } from "./panes.js";
import { DEADLINE_MS, type PaneView } from "./views.js";

/** What must not have changed since the view was taken, besides the pane's state and its foreground program. */
export interface Unchanged {
  /** By their index. */
  rows: readonly number[];
  cursor?: boolean;
}

const TYPED = "typed";
const ANCESTRY_LASTS_MS = 5000;

/** Whether a process descends from the pane and reads the pane's own terminal, not that of a program in it. */
export async function runsInPane(pid: number, view: PaneView): Promise<boolean> {
  return askProcesses(
    systemProcesses,
    ANCESTRY_LASTS_MS,
    ({ lineage, terminalOf }) => lineage(pid).some((above) => above.pid === view.pid) && terminalOf(pid) === view.tty,
  );
}

/**
 * A pattern for this text, alike in POSIX and JavaScript. A character that means something in a tmux format becomes a
 * wildcard, so that a screen's `#(command)` can never be run. Long runs are folded, as a command line is limited.
 */
function patternOf(text: string): string {
  const literal = text.replace(/[.*+?^$()[|\\]/g, "\\$&").replace(/[#{},:;%\]\p{Cc}]/gu, ".");
  return `^${literal.replace(/([ ─])\1{7,}/g, "$1+")}$`;
}

/** A tmux format that is true while the pane is as it was. */
function conditionFor(view: PaneView, { rows, cursor }: Unchanged): string {
  const checks: [format: string, value: number][] = [
    ["#{pane_in_mode}", 0],
    ["#{pane_synchronized}", 0],
    ["#{pane_dead}", 0],
    ["#{pane_input_off}", 0],
    ["#{pane_pid}", view.pid],
    [`#{m/r:${patternOf(view.command)},#{pane_current_command}}`, 1],
  ];
  if (cursor) checks.push(["#{cursor_x}", view.cursor.x], ["#{cursor_y}", view.cursor.y]);
  for (const pattern of new Set(rows.flatMap((index) => view.rows[index] || []).map(patternOf))) {
    // tmux gives the number of the first row that matches.
    const matcher = new RegExp(pattern, "su");
    checks.push([`#{C/r:${pattern}}`, view.rows.findIndex((row) => matcher.test(row)) + 1]);
  }
  return `#{==:${checks.map(([format]) => format).join(" ")},${checks.map(([, value]) => value).join(" ")}}`;
}

/** The server checks and acts in one step: it reads neither the pane nor a keyboard in between. */
const guarded = (view: PaneView, unchanged: Unchanged, command: string, words: string): string[] => [
  ...["if-shell", "-F", "-t", view.id, conditionFor(view, unchanged)],
  `${command} -t ${view.id} ${words} ; display-message -p ${TYPED}`,
];

async function type({ socket }: PaneView, commands: string[][], input?: string): Promise<boolean> {
  const output = await tmux(socket, commands, input, DEADLINE_MS).catch((cause: unknown) => {
    throw new FleetError("tmux failed, so fleet can't tell whether it typed.", { hint: "Go to its terminal.", cause });
  });
  return output.trim() === TYPED;
}

/** Presses one key, by its tmux name. Returns false, having pressed nothing, if the pane has changed. */
export function pressIfUnchanged(view: PaneView, unchanged: Unchanged, key: string): Promise<boolean> {
  if (!/^(C-)?\w+$/.test(key)) throw new FleetError(`${JSON.stringify(key)} is not the name of a key.`);
  return type(view, [guarded(view, unchanged, "send-keys", key)]);
}

/** Pastes text, bracketed and with its line feeds. Returns false, having pasted nothing, if the pane has changed. */
export async function pasteIfUnchanged(view: PaneView, unchanged: Unchanged, text: string): Promise<boolean> {
  // A named buffer is never the one that the user's own paste key takes.
  const buffer = `fleet-${randomUUID()}`;
  const remove = ["delete-buffer", "-b", buffer];
  const paste = guarded(view, unchanged, "paste-buffer", `-p -r -b ${buffer}`);
  try {
    return await type(view, [["load-buffer", "-b", buffer, "-"], paste, remove], text);
  } catch (error) {
    await succeeds(tmux(view.socket, [remove]));
    throw error;
  }
}
