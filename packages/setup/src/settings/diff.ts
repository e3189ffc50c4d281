import { structuredPatch } from "diff";
import { isComment, tokens } from "./json.js";

const CONTEXT_LINES = 2;
const UNPRINTABLE = /(?!\t)[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu;

const escaped = (character: string): string => `\\u{${character.codePointAt(0)?.toString(16)}}`;

// Settings hold API keys, and a diff can show the user's own lines: one gains a comma, or the file is one line.
function masked(text: string, isShown: (value: string) => boolean): string {
  const pieces = Array.from(tokens(text), ({ token }) => token);
  let next = "";
  for (let index = pieces.length - 1; index >= 0; index--) {
    const token = pieces[index] ?? "";
    if (isComment(token)) pieces[index] = token.startsWith("//") ? "// …" : `/* … ${token.replace(/[^\n]/g, "")}*/`;
    else if (token.startsWith('"') && next !== ":" && !isShown(JSON.parse(token))) pieces[index] = '"…"';
    if (token.trim() && !isComment(token)) next = token;
  }
  return pieces.join("").replace(/\r\n?/g, "\n");
}

/** The hunks of a unified diff, safe to print. A string value reads `"…"` unless `isShown` accepts it. */
export function maskedDiff(before: string, after: string, isShown: (value: string) => boolean): string {
  return printableDiff(masked(before, isShown), masked(after, isShown));
}

/** The same for a file that is all fleet's. A line that `known` lacks may be the user's, and reads `…`. */
export function knownLinesDiff(before: string, after: string, known: string): string {
  const lines = new Set(known.split("\n"));
  return printableDiff(
    before.replace(/.+/g, (line) => (lines.has(line) ? line : "…")),
    after,
  );
}

function printableDiff(from: string, to: string): string {
  const { hunks } = structuredPatch("", "", from, to, "", "", { context: CONTEXT_LINES });
  return hunks
    .flatMap((hunk) => [`@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`, ...hunk.lines])
    .filter((line) => !line.startsWith("\\"))
    .map((line) => line.replace(UNPRINTABLE, escaped))
    .join("\n");
}
