import type { Scratch } from "../../support/scratch.js";
import { KEYS, runInTerminal } from "../../support/terminal.js";
import { type PaneOptions, paneOf, shellWith } from "./pane.js";
import { killTree } from "./processes.js";

const BYTES = {
  Enter: KEYS.enter,
  Escape: KEYS.escape,
  Tab: KEYS.tab,
  BTab: "\x1b[Z",
  Down: KEYS.down,
  BSpace: "\x7f",
  "C-c": KEYS.ctrlC,
  "C-u": "\x15",
  "C-z": "\x1a",
};

/** A shell on a plain pty, as in a terminal that fleet can neither read nor type into. */
export async function openPty(scratch: Scratch, { cwd, env = {}, columns = 120, rows = 40 }: PaneOptions = {}) {
  const terminal = await runInTerminal(scratch, shellWith(env), { cwd, columns, rows });
  scratch.defer(() => killTree(terminal.pid));
  let title = "";
  terminal.emulator.onTitleChange((text) => {
    title = text;
  });
  return paneOf({
    id: "pty",
    home: scratch.home,
    pid: terminal.pid,
    press: (...keys) => terminal.press(keys.map((key) => BYTES[key] ?? key).join("")),
    type: terminal.press,
    paste: (text) => terminal.press(terminal.emulator.modes.bracketedPasteMode ? `\x1b[200~${text}\x1b[201~` : text),
    text: terminal.text,
    title: () => title,
  });
}
