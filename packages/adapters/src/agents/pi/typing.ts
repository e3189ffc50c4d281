import type { InputBox, Interrupts, Replies, Screen } from "../../answers.js";
import { rowAbove, span } from "../../helpers/index.js";

const isRule = (row: string): boolean => row.startsWith("──");

/** It has no prompt sign. A dialog takes its place between the same rules, and parks the cursor elsewhere. */
function input({ rows, cursor }: Screen): InputBox | undefined {
  const top = rowAbove(rows, cursor.y, isRule);
  const bottom = rows.findIndex((row, index) => index >= cursor.y && isRule(row));
  const lines = rows.slice(top + 1, bottom);
  if (top < 0 || bottom <= cursor.y || (lines.length > 1 && lines[0] === "")) return undefined;
  // During a turn the upper rule holds a spinner.
  return lines.join() === "" && cursor.x === 0 ? { lines: [], rows: [bottom] } : { lines, rows: span(top + 1, bottom) };
}

export const reply: Replies = { input, foldedPaste: /^\[paste #\d+ (\+\d+ lines|\d+ chars)\]$/, command: /^[/!]/ };

export const interrupt: Interrupts = { busy: /Working|Retrying/, keys: ["Escape"] };
