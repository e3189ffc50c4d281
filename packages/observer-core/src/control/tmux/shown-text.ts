import type { CommandDialog } from "@fleet/adapters";
import { revealHidden } from "@fleet/protocol/internal";
import { eastAsianWidth } from "get-east-asian-width";

const widthOf = (text: string): number =>
  [...text].reduce((sum, character) => sum + eastAsianWidth(character.codePointAt(0) ?? 0), 0);

const indentOf = (text: string): number => text.search(/[^ ]|$/);

/** Agents drop these characters or draw them as spaces, so the screen can't confirm such a command. */
export const hasHiddenCharacters = (command: string): boolean =>
  command.includes("\t") || revealHidden(command) !== command;

/** Whether a row ended because it ran out of room. Without this check, a line feed could be mistaken for a space. */
function hadToWrap(row: string, rest: string, width: number): boolean {
  // The least that would have had to fit: the next word, what follows a hyphen, or else one character.
  const [next = ""] = (row.endsWith("-") ? /^ *\S+/u : /^ +\S+|^./u).exec(rest) ?? [];
  return widthOf(row + next) > width;
}

/** Whether a dialog shows all of this command, and nothing else. Only spaces at the end of a row go unchecked. */
export function showsCommand({ lines, prefix, width }: CommandDialog, command: string): boolean {
  let rest = prefix + command;
  for (const [index, row] of lines.entries()) {
    if (!rest.startsWith(row)) return false;
    rest = rest.slice(row.length);
    const lineEnd = /^ *(\n|$)/.exec(rest);
    if (lineEnd) rest = rest.slice(lineEnd[0].length);
    else if (!hadToWrap(row, rest, width)) return false;
    else rest = rest.slice(Math.max(0, indentOf(rest) - indentOf(lines[index + 1] ?? "")));
  }
  return /^[ \n]*$/.test(rest);
}

/** An input box that has grown this tall may have scrolled. */
const SCROLLING_ROWS = 5;

/** Whether an input box holds this paste, and nothing else. Agents wrap it, and fold or scroll a long one. */
export function holdsPaste(lines: readonly string[], text: string, folded: RegExp): boolean {
  const [shown = "", pasted = ""] = [lines.join(""), text].map((each) => each.replace(/[\s\p{DI}]/gu, "").normalize());
  if (shown === "") return false;
  return (
    shown === pasted || folded.test(lines.join("").trim()) || (lines.length >= SCROLLING_ROWS && pasted.endsWith(shown))
  );
}
