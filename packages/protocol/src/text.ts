// Remove whole sequences first, so that no `[31m` is left over. An unfinished one loses only its escape character.
// biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the purpose
const ESCAPE_SEQUENCE = /\x1b\[[0-?]*[ -/]*[@-~]|\x1b[\]P^_X][^\x07\x1b]*(?:\x07|\x1b\\)/g;
const CONTROL = /(?![\n\t])[\p{Cc}\p{Bidi_Control}]/gu;

/** Cuts to `max` UTF-16 units, the ellipsis included, and never through a surrogate pair. */
export function clip(text: string, max: number): string {
  if (text.length <= max) return text;
  // A slice keeps the whole of a long input alive in memory; a join makes a copy.
  return [text.slice(0, max - 1).replace(/[\ud800-\udbff]$/, ""), "…"].join("");
}

/** Removes all that a terminal would act on. Line feeds and tabs stay. */
export const printable = (text: string): string => text.replace(ESCAPE_SEQUENCE, "").replace(CONTROL, "");

/** Printable text on one line. */
export function oneLine(text: string, max = 200): string {
  const head = printable(clip(text.trimStart(), max * 4));
  return clip(head.replace(/\s+/g, " ").trim(), max);
}

// Emoji modifiers count as hidden, because a screen may drop them to keep its columns aligned.
const HIDDEN = /(?![ \n\t])[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\p{Emoji_Modifier}\u2800]|\u20e3/gu;

const spelledOut = (character: string): string =>
  `⟨U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}⟩`;

/** For text that is about to be approved: what would be invisible or change direction is spelled out, as `⟨U+202E⟩`. */
export const revealHidden = (text: string): string => text.replace(HIDDEN, spelledOut);

/** A call in one line. Control characters are spelled out, not dropped, since they may hide part of a command. */
export function summaryLine(text: string, max = 200): string {
  return oneLine(clip(text.trim(), max * 4).replace(CONTROL, spelledOut), max);
}
