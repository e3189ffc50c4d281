import {
  CUT_SHORT,
  type DiffRow,
  diffRows,
  fileFacts,
  filesOf,
  folderOf,
  MARK,
  markLineFeeds,
  NO_FOLDER,
  OUTSIDE,
  pathFrom,
} from "@fleet/presentation";
import type { CheckedPath, FileEffect, Question } from "@fleet/protocol";
import { type OpenRequest, revealHidden } from "@fleet/protocol/internal";
import { gap, type Line, lineWidth, type Style, span } from "./line.js";
import { shortPath } from "./path.js";
import { wrapLine } from "./wrap.js";

const WARNING: Style = { colour: "red", bold: true };
const DIFF_STYLES = new Map<string, Style>([
  ["+", { colour: "green" }],
  ["-", { colour: "red" }],
  ["@", { colour: "cyan" }],
]);

/** Every character of the text, wrapped. Those that can't be seen are spelled out, and stand out. */
function exact(text: string, width: number, style: Style = {}): Line[] {
  return revealHidden(text)
    .replaceAll("\t", "    ")
    .split("\n")
    .flatMap((line) => wrapLine(line, Math.max(1, width - 2)))
    .map((piece) => [
      gap(2),
      ...piece.split(MARK).map((part, index) => span(part, index % 2 ? { colour: "red", inverse: true } : style)),
    ]);
}

/** With `lead` before the first line, and as much space before the others. */
function hanging(lead: string, text: string, width: number, style?: Style): Line[] {
  return exact(text, width - lead.length, style).map(([, ...parts], row) => [
    gap(2),
    row === 0 ? span(lead, style) : gap(lead.length),
    ...parts,
  ]);
}

export function diffLines(diff: string, width: number): Line[] {
  return diff.split("\n").flatMap((line) => {
    const style = DIFF_STYLES.get(line.charAt(0)) ?? { dim: true };
    return /^[-+ ]/.test(line) ? hanging(line.charAt(0), line.slice(1), width, style) : exact(line, width, style);
  });
}

export const diffRowLines = ({ sign, number, text }: DiffRow, width: number): Line[] =>
  hanging(number ? `${number} ${sign}` : sign, text, width, DIFF_STYLES.get(sign) ?? { dim: true });

type Part = [text: string | false | null | undefined, style: Style];

/** Each part is added to the previous line if it fits there, and otherwise starts a new one. */
function flowed(parts: readonly Part[], width: number): Line[] {
  const lines: Line[] = [];
  for (const [text, style] of parts) {
    const [first, ...rest] = text ? exact(markLineFeeds(text), width, style) : [];
    const last = lines.at(-1);
    if (first && last && rest.length === 0 && lineWidth([...last, ...first]) <= width) last.push(...first);
    else if (first) lines.push(first, ...rest);
  }
  return lines;
}

function placeParts(
  lead: string,
  { path, target, isOutside }: CheckedPath,
  project: string | null,
  style: Style,
): Part[] {
  const shown = (each: string): string => shortPath(pathFrom(project, each));
  return [
    [`${lead} ${shown(path)}`, style],
    [target && `which leads to ${shown(target)}`, style],
    [isOutside && OUTSIDE, WARNING],
  ];
}

function folderLines(request: OpenRequest, project: string | null, width: number): Line[] {
  const folder = folderOf(request, project);
  if (folder === "unknown") return exact(NO_FOLDER, width, { dim: true });
  if (!folder) return [];
  return flowed(placeParts("in", folder, null, folder.path === project ? { dim: true } : { colour: "yellow" }), width);
}

function fileLines(file: FileEffect, project: string | null, width: number): Line[] {
  if (file.verb === "shows" && file.text !== null) return exact(file.text.trimEnd(), width);
  const heading: Part[] = [
    ...placeParts(file.verb, file, project, { bold: true }),
    ...(file.moveTo ? placeParts("and moves it to", file.moveTo, project, { bold: true }) : []),
    [fileFacts(file), file.problem ? { colour: "yellow" } : { dim: true }],
  ];
  return [...flowed(heading, width), ...diffRows(file).flatMap((row) => diffRowLines(row, width))];
}

function questionLines({ question, options, multiSelect }: Question, width: number): Line[] {
  return [
    ...exact(multiSelect ? `${question} (any number)` : question, width, { bold: true }),
    ...options.flatMap(({ label, description }, index) =>
      hanging(`${index + 1}. `, description ? `${label} - ${description}` : label, width),
    ),
  ];
}

function layOut(request: OpenRequest, project: string | null, width: number): Line[] {
  const { command, text, questions, cut } = request.detail ?? {};
  const subject = [
    ...(command ? exact(markLineFeeds(command), width, { bold: true }) : []),
    ...filesOf(request, project).flatMap((file) => fileLines(file, project, width)),
    ...(questions ?? []).flatMap((question) => questionLines(question, width)),
    ...(text ? exact(text.trimEnd(), width) : []),
  ];
  return [
    ...folderLines(request, project, width),
    ...(subject.length > 0 ? subject : exact(request.summary || "Its terminal shows what for.", width)),
    ...(cut ? exact(CUT_SHORT, width, { colour: "red" }) : []),
  ];
}

/** A diff may have thousands of lines, and the list draws its request with every frame. */
const laidOut = new WeakMap<OpenRequest, { width: number; lines: Line[] }>();

/** All that a request would do. */
export function requestLines(request: OpenRequest, project: string | null, width: number): Line[] {
  const known = laidOut.get(request);
  const lines = known?.width === width ? known.lines : layOut(request, project, width);
  laidOut.set(request, { width, lines });
  return lines;
}

/** The model's own reason, which is no part of what would be done. */
export const reasonLines = ({ detail }: OpenRequest, width: number): Line[] =>
  detail?.note ? exact(`reason: ${detail.note}`, width, { dim: true }) : [];

/** For where not all fits: a folder that is only the project's own comes last, and leaves the room to the command. */
export function subjectFirst(request: OpenRequest, project: string | null, width: number): Line[] {
  const [lines, folder] = [requestLines(request, project, width), folderOf(request, project)];
  const count =
    folder && folder !== "unknown" && folder.path === project ? folderLines(request, project, width).length : 0;
  return [...lines.slice(count), ...lines.slice(0, count)];
}
