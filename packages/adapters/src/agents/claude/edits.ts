import type { FileChange } from "@fleet/protocol";
import { type EditedText, Replacement, replaceIn, withLineFeeds } from "../../helpers/index.js";
import { applyCellEdit, CellEdit } from "./notebooks.js";

const straightened = (text: string): string => text.replace(/[‘’]/g, "'").replace(/[“”]/g, '"');

/** Curls the quotes in the new text, for each kind of quote that is curled in the text that it replaces. */
function curledLike(old: string, text: string): string {
  return text.replace(/["']/g, (quote, at: number) => {
    const [opening, closing] = quote === '"' ? (["“", "”"] as const) : (["‘", "’"] as const);
    if (!old.includes(opening) && !old.includes(closing)) return quote;
    return at === 0 || /[ \t\n([{—–]/.test(text.charAt(at - 1)) ? opening : closing;
  });
}

/** Claude Code matches straight quotes to curled ones, and removes the line feed after a text that it deletes. */
function asClaudeApplies({ from, to, all }: Replacement, text: string): Replacement {
  const at = text.includes(from) ? -1 : straightened(text).indexOf(straightened(from));
  const found = at < 0 ? from : text.slice(at, at + from.length);
  const takesLineFeed = to === "" && !found.endsWith("\n") && text.includes(`${found}\n`);
  return { from: takesLineFeed ? `${found}\n` : found, to: at < 0 ? to : curledLike(found, to), all };
}

export function applyEdit({ edit }: FileChange, text: string): EditedText | undefined {
  const replacement = Replacement.safeParse(edit).data;
  if (replacement) return replaceIn(text, asClaudeApplies(replacement, withLineFeeds(text)));
  const cellEdit = CellEdit.safeParse(edit).data;
  return cellEdit && applyCellEdit(cellEdit, text);
}
