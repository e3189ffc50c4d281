import type { InputBox, Screen } from "../answers.js";
import type { StartingProcess } from "../evidence.js";

/** The indexes from `first` to `last`. */
export const span = (first: number, last: number): number[] =>
  Array.from({ length: last - first + 1 }, (_, offset) => first + offset);

/** The index of the nearest row above `below` that passes a test, or -1. */
export const rowAbove = (rows: readonly string[], below: number, matches: (row: string) => boolean): number =>
  rows.findLastIndex((row, index) => index < below && matches(row));

const INDENT = 2;

/**
 * An input box that is drawn between two rules, around the cursor. What is typed in it is indented, so it can't pass
 * for a rule. Another prompt sign means another mode, such as a shell's.
 */
export function ruledInput({ rows, brightRows, cursor }: Screen, prompt: string): InputBox | undefined {
  const isRule = (row: string): boolean => row.startsWith("──");
  const top = rowAbove(rows, cursor.y, isRule);
  const bottom = rows.findIndex((row, index) => index >= cursor.y && isRule(row));
  if (top < 0 || bottom <= cursor.y || !rows[top + 1]?.startsWith(prompt)) return undefined;
  const lines = rows.slice(top + 1, bottom).map((row) => row.slice(INDENT));
  const [shown = "", bright = ""] = [lines[0]?.trim(), brightRows[top + 1]?.slice(INDENT).trimEnd()];
  // An agent that draws its own cursor shows a placeholder's first letter bright instead of dim.
  const isPlaceholder = bright === "" || (bright.length === 1 && shown.length > 1);
  const isEmpty = lines.length === 1 && cursor.x === INDENT && isPlaceholder;
  return { lines: isEmpty ? [] : lines, rows: isEmpty ? [top, bottom] : span(top, bottom) };
}

export const ASKS_FOR_TRUST = "Do you trust this folder?";

/** An agent's `startDialog`, for one whose pane asks about its folder in the usual words. */
export const trustDialog = ({ screen = "" }: Pick<StartingProcess, "screen">): string | undefined =>
  /trust (the files in )?this folder\?/i.test(screen) ? ASKS_FOR_TRUST : undefined;
