import type { FileChange } from "@fleet/protocol";
import { type EditedText, withLineFeeds } from "./file-changes.js";

// The format of the `apply_patch` tool, which several agents have: `*** Begin Patch`, then a section for each file.

const HEADER = /^\*\*\* (Add|Update|Delete) File: (.+)$/s;
const MOVE = /^\*\*\* Move to: (.+)$/s;
const END_OF_FILE = "*** End of File";

interface Section {
  verb: string;
  path: string;
  moveTo?: string;
  lines: string[];
}

function sectionsOf(patch: string): Section[] {
  const sections: Section[] = [];
  for (const line of patch.trim().split(/\r?\n/)) {
    const section = sections.at(-1);
    // A header may be indented, but within an update an indented line is context.
    const bare = section?.verb === "Update" ? line.trimEnd() : line.trim();
    const [, verb, path] = HEADER.exec(bare) ?? [];
    const [, moveTo] = MOVE.exec(bare) ?? [];
    if (verb && path) sections.push({ verb, path, lines: [] });
    else if (section && moveTo) section.moveTo = moveTo;
    else if (bare !== "*** End Patch") section?.lines.push(line);
  }
  return sections;
}

export const patchChanges = (patch: string): FileChange[] =>
  sectionsOf(patch).map(({ verb, path, moveTo, lines }) => {
    if (verb === "Delete") return { path, action: "delete" };
    if (verb === "Update") return { path, action: "edit", moveTo, diff: lines.join("\n") };
    const added = lines.filter((line) => line.startsWith("+"));
    return { path, action: "write", content: added.map((line) => `${line.slice(1)}\n`).join("") };
  });

interface Chunk {
  /** A line that comes before it in the file. */
  anchor: string | undefined;
  lines: string[];
  isAtEnd: boolean;
}

function chunksOf(diff: string): Chunk[] {
  const chunks: Chunk[] = [];
  for (const line of diff === "" ? [] : diff.split("\n")) {
    const isHeader = line.startsWith("@@");
    if (isHeader || chunks.length === 0)
      chunks.push({ anchor: (isHeader && line.slice(3)) || undefined, lines: [], isAtEnd: false });
    const chunk = chunks.at(-1) as Chunk;
    if (line.trimEnd() === END_OF_FILE) chunk.isAtEnd = true;
    else if (!isHeader && !(chunk.isAtEnd && line === "")) chunk.lines.push(line || " ");
  }
  return chunks;
}

const inAscii = (line: string): string =>
  line
    .trim()
    .replace(/[\u2010-\u2015\u2212]/g, "-")
    .replace(/[\u2018-\u201b]/g, "'")
    .replace(/[\u201c-\u201f]/g, '"')
    .replace(/\p{Zs}/gu, " ");

/** `apply_patch` matches lines ever more loosely. It tries each way on the whole rest of the file before the next. */
const LIKENESSES: ((line: string) => string)[] = [String, (line) => line.trimEnd(), (line) => line.trim(), inAscii];

function find(file: readonly string[], wanted: readonly string[], from: number): number {
  for (const like of LIKENESSES) {
    const rest = `\n${file.slice(from).map(like).join("\n")}\n`;
    const at = rest.indexOf(`\n${wanted.map(like).join("\n")}\n`);
    if (at >= 0) return from + rest.slice(0, at).split("\n").length - 1;
  }
  return -1;
}

/** The lines that take the place of those that a chunk matched. Its context stays as the file has it. */
function revised(matched: readonly string[], lines: readonly string[]): string[] {
  let index = 0;
  return lines.flatMap((line) => {
    if (line.startsWith("+")) return line.slice(1);
    const kept = matched[index++];
    return line.startsWith("-") ? [] : (kept ?? []);
  });
}

/** `applyEdit` for the changes that `patchChanges` makes. */
export function applyPatchSection({ diff = "" }: FileChange, text: string): EditedText | undefined {
  const before = withLineFeeds(text);
  const file = before === "" ? [] : before.replace(/\n$/, "").split("\n");
  const [pieces, appended]: [string[][], string[][]] = [[], []];
  let [copied, from] = [0, 0];
  for (const { anchor, lines, isAtEnd } of chunksOf(diff)) {
    if (anchor !== undefined) from = find(file, [anchor], from) + 1;
    if (anchor !== undefined && from === 0) return undefined;
    const old = lines.filter((line) => !line.startsWith("+")).map((line) => line.slice(1));
    // Lines with no context go to the end of the file, wherever their anchor is.
    if (old.length === 0) {
      appended.push(revised([], lines));
      continue;
    }
    const seek = (): number => find(file, old, isAtEnd ? Math.max(from, file.length - old.length) : from);
    let at = seek();
    // A blank last line may only stand for the file's final line feed.
    if (at < 0 && old.length > 1 && old.pop() === "") at = seek();
    if (at < 0) return undefined;
    pieces.push(file.slice(copied, at), revised(file.slice(at, at + old.length), lines));
    copied = from = at + old.length;
  }
  const after = [...pieces, file.slice(copied), ...appended].flat();
  return { before, after: after.map((line) => `${line}\n`).join("") };
}
