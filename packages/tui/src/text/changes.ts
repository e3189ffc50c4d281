import { changedPath, changesInBrief, fileRemarks, patchRows, TOUCHED_LEGEND } from "@fleet/presentation";
import type { ChangeCounts, ChangedFile, Changes } from "@fleet/protocol";
import { revealHidden } from "@fleet/protocol/internal";
import { bold, cut, dim, fit, gap, type Line, rule, span, textWidth } from "./line.js";
import { diffRowLines } from "./request.js";
import { paragraph } from "./wrap.js";

export const countSpans = ({ added, removed }: Pick<ChangeCounts, "added" | "removed">): Line => [
  span(`+${added}`, { colour: "green" }),
  gap(1),
  span(`-${removed}`, { colour: "red" }),
];

/** A long path loses its start, since the file's name tells more. */
function pathWithin(path: string, width: number): string {
  const { text } = span(revealHidden(path).replaceAll("\n", "↵"));
  return textWidth(text) <= width ? text : `…${text.slice(1 - width)}`;
}

/** One line for each file, lined up. */
export function fileListLines(files: readonly ChangedFile[], width: number): Line[] {
  const widest = files.reduce((most, file) => Math.max(most, textWidth(changedPath(file))), 0);
  const pathWidth = Math.max(12, Math.min(widest, width - 16));
  return files.map((file) => {
    const { added, removed, touched } = file;
    const counts = added === null || removed === null ? [] : [...countSpans({ added, removed }), gap(2)];
    const path = fit([span(pathWithin(changedPath(file), pathWidth))], pathWidth);
    return cut(
      [span(touched ? "● " : "  ", { colour: "cyan" }), ...path, gap(2), ...counts, dim(fileRemarks(file))],
      width,
    );
  });
}

export const fileHeading = (file: ChangedFile, width: number): Line =>
  rule(width, [
    ...(file.touched ? [span("● ", { colour: "cyan" })] : []),
    bold(pathWithin(changedPath(file), width - 4)),
    dim(`  ${fileRemarks(file)}`.trimEnd()),
  ]);

export const noteLines = (notes: readonly string[], width: number): Line[] =>
  notes.flatMap((note) => paragraph(note, width, 0, { colour: "yellow" }));

export const changesFooting = (changes: Changes): Line => [
  span(changesInBrief(changes)),
  dim(changes.files.some(({ touched }) => touched) ? `   ${TOUCHED_LEGEND}` : ""),
];

export const hunkLines = (patch: string, width: number): Line[] =>
  patchRows(patch).flatMap((row) => diffRowLines(row, width));
