import type { FileChange, RequestDetail } from "@fleet/protocol";
import { diffArrays } from "diff";
import * as z from "zod";
import { inputAsText, joinLines } from "./input-text.js";

/** The two sides to compare: a file's text, or the part of it that an edit is about. */
export interface EditedText {
  before: string;
  after: string;
}

export const Replacement = z.object({ from: z.string(), to: z.string(), all: z.boolean() });
export type Replacement = z.infer<typeof Replacement>;

/** A hook waits for the comparison, so texts that differ in more lines than this are shown one after the other. */
const MOST_DIFFERING_LINES = 200;

const linesOf = (text: string): string[] => (text === "" ? [] : text.replace(/\n$/, "").split("\n"));
const signed = (sign: string, lines: readonly string[]): string[] => lines.map((line) => sign + line);

export const addedLines = (text: string): string => signed("+", linesOf(text)).join("\n");

/** The patch of a file that is made or removed whole. */
export const wholeFilePatch = (sign: "+" | "-", text: string): string =>
  ["@@ -1 +1 @@", ...signed(sign, linesOf(text))].join("\n");

function replacementDiff({ from, to }: Replacement): string {
  const [before, after] = [linesOf(from), linesOf(to)];
  const parts = diffArrays(before, after, { maxEditLength: MOST_DIFFERING_LINES });
  const lines = parts?.flatMap(({ added, removed, value }) => signed(added ? "+" : removed ? "-" : " ", value));
  return (lines ?? [...signed("-", before), ...signed("+", after)]).join("\n");
}

/** A call that touches files. `options` is the rest of its input, which is approved with it. */
export function describeChanges(changes: FileChange[], options?: object): Partial<RequestDetail> {
  const diffs = changes.flatMap(({ content, diff }) => diff ?? (content === undefined ? [] : addedLines(content)));
  return {
    changes,
    path: changes.map(({ path }) => path).join(", "),
    diff: diffs.length > 0 ? diffs.join("\n") : undefined,
    text: inputAsText(options),
  };
}

export const reading = (path: string): FileChange => ({ path, action: "read" });
export const writing = (path: string, content: string): FileChange => ({ path, action: "write", content });

/** Agents create a file with their edit tool by replacing empty text, so that counts as a write. */
export const replacing = (path: string, edit: Replacement): FileChange =>
  edit.from === "" ? writing(path, edit.to) : { path, action: "edit", edit, diff: replacementDiff(edit) };

export const withLineFeeds = (text: string): string => text.replaceAll("\r\n", "\n");

/** Agents match across both kinds of line end, and refuse a text that is there twice unless all are meant. */
export function replaceIn(text: string, { from, to, all }: Replacement): EditedText | undefined {
  const before = withLineFeeds(text);
  const pieces = before.split(withLineFeeds(from));
  return pieces.length === 2 || (all && pieces.length > 2)
    ? { before, after: pieces.join(withLineFeeds(to)) }
    : undefined;
}

/** `applyEdit` for the changes that `replacing` makes. */
export function applyReplacement({ edit }: FileChange, text: string): EditedText | undefined {
  const replacement = Replacement.safeParse(edit).data;
  return replacement && replaceIn(text, replacement);
}

const FileTool = z.looseObject({
  file_path: z.string(),
  content: z.string().optional(),
  old_string: z.string().optional(),
  new_string: z.string().optional(),
});

/** A write or an edit, by the field names that most agents use. `allField` is the one that asks for every match. */
export function describeFileTool(input: unknown, allField = "replace_all"): Partial<RequestDetail> | undefined {
  const fields = FileTool.safeParse(input).data;
  if (!fields) return undefined;
  const { file_path: path, content, old_string: from, new_string: to, [allField]: every, ...options } = fields;
  if (from === undefined || to === undefined)
    return content === undefined ? undefined : describeChanges([writing(path, content)], options);
  const all = every === true;
  const detail = describeChanges([replacing(path, { from, to, all })], options);
  return { ...detail, text: joinLines(all && "It replaces every match.", detail.text) };
}
