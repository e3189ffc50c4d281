import type { InputBox, Interrupts, Replies, Screen } from "../../answers.js";
import { rowAbove, span } from "../../helpers/index.js";

const INDENT = 3;
const PLACEHOLDER = "  Type your message or @path/to/file";

/** It lies between the last rule and the footer. `*` is the prompt sign of YOLO mode, and `!` that of a shell. */
function input({ rows, cursor }: Screen): InputBox | undefined {
  const first = rowAbove(rows, cursor.y + 1, (row) => !row.startsWith(" ".repeat(INDENT)) && row !== "");
  const rule = rowAbove(rows, first, (row) => /^─+$/.test(row));
  const isFramed = rows.slice(rule).some((row) => /^[╭│╰]/.test(row));
  if (rule < 0 || first - rule > 4 || isFramed || !/^ [>*]( |$)/.test(rows[first] ?? "")) return undefined;
  const end = rows.findIndex((row, index) => index > cursor.y && !row.startsWith(" ".repeat(INDENT)));
  const lines = rows.slice(first, end).map((row) => row.slice(INDENT));
  return { lines: lines.join() === PLACEHOLDER && cursor.x === INDENT ? [] : lines, rows: span(first, end - 1) };
}

export const reply: Replies = {
  input,
  foldedPaste: /^\[Pasted Text: \d+ (lines|chars)\]$/,
  command: /^[/!]|^(exit|quit)$/,
};

export const interrupt: Interrupts = { busy: /esc to cancel, /, keys: ["Escape"] };
