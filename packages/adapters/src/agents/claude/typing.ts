import type { InputBox, Interrupts, Replies, Screen } from "../../answers.js";
import { ruledInput } from "../../helpers/index.js";

/** A dialog that opens over a draft leaves the input box in place, and says this just above it. */
const DIALOG_WAITS = /^ *Send or clear your message to answer/;

function input(screen: Screen): InputBox | undefined {
  const box = ruledInput(screen, "❯");
  const top = box?.rows[0] ?? 0;
  return screen.rows.slice(Math.max(0, top - 3), top).some((row) => DIALOG_WAITS.test(row)) ? undefined : box;
}

export const reply: Replies = {
  input,
  foldedPaste: /^\[Pasted text #\d+( \+\d+ lines?)?\]$/,
  command: /^[/!&]|^(exit|quit|:w?q!?)$/,
};

export const interrupt: Interrupts = { busy: /esc to interrupt/, keys: ["Escape"] };
