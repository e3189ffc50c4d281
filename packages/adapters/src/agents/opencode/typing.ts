import type { InputBox, Interrupts, Replies, Screen } from "../../answers.js";
import { rowAbove, span } from "../../helpers/index.js";

/** A bar runs down its left side: a blank row, the text, a blank row, and the agent and model. */
function input({ rows, cursor }: Screen): InputBox | undefined {
  const bottom = rows.findIndex((row, index) => index > cursor.y && /^ *╹▀/.test(row));
  const [left, right] = [rows[bottom]?.indexOf("╹") ?? -1, (rows[bottom]?.lastIndexOf("▀") ?? 0) + 1];
  const top = rowAbove(rows, bottom, (row) => row[left] !== "┃") + 1;
  const inside = rows.slice(top, bottom).map((row) => row.slice(left + 3, right).trimEnd());
  if (bottom < 0 || cursor.y <= top || cursor.y > bottom - 3 || !/^(?!Shell\b)\S.* · /.test(inside.at(-1) ?? ""))
    return undefined;
  const lines = inside.slice(1, -2);
  const isEmpty = lines.length === 1 && cursor.x === left + 3 && /^$|^Ask anything/.test(lines.join());
  return isEmpty ? { lines: [], rows: [bottom - 1, bottom] } : { lines, rows: span(top + 1, bottom) };
}

export const reply: Replies = { input, foldedPaste: /^\[Pasted ~\d+ lines\]$/, command: /^[/!]|^(exit|quit|:q)$/ };

export const interrupt: Interrupts = { busy: /esc (again to )?interrupt/, keys: ["Escape", "Escape"] };
