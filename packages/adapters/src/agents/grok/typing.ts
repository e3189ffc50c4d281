import type { InputBox, Interrupts, Replies, Screen } from "../../answers.js";
import { rowAbove, span } from "../../helpers/index.js";

const INDENT = 6;

/** A suggestion in the box looks like a draft. Only with a draft do the keys below it start with Enter. */
function input({ rows, cursor }: Screen): InputBox | undefined {
  const top = rowAbove(rows, cursor.y, (row) => /^ {2}╭─/.test(row));
  const bottom = rows.findIndex((row, index) => index > cursor.y && /^ {2}╰─/.test(row));
  const keys = rows.slice(bottom + 1).join(" ");
  if (top < 0 || bottom < 0 || !rows[top + 1]?.startsWith("  │ ❯") || !keys.includes("Shift+Tab:mode"))
    return undefined;
  const lines = rows.slice(top + 1, bottom).map((row) => row.slice(INDENT).replace(/ *│$/, ""));
  const isEmpty = lines.length === 1 && cursor.x === INDENT && !keys.includes("Enter:");
  return isEmpty ? { lines: [], rows: [top, bottom] } : { lines, rows: span(top, bottom) };
}

export const reply: Replies = { input, foldedPaste: /^\[Pasted: [^\]]+\]$/, command: /^[/!#]|^(exit|quit)$/ };

export const interrupt: Interrupts = { busy: /\[stop\]/, keys: ["C-c"] };
