import { COMPACTED, callMark, clockTime, countsText, patchRows, pathFrom, speakerOf } from "@fleet/presentation";
import type { ConversationCall, ConversationText } from "@fleet/protocol";
import { bold, type Colour, dim, gap, indented, type Line, span } from "./line.js";
import { markdownLines } from "./markdown.js";
import { diffRowLines } from "./request.js";
import { verbatim } from "./wrap.js";

const RESULT_COLOURS = new Map<string, Colour>([
  ["ok", "green"],
  ["failed", "red"],
  ["running", "cyan"],
]);

/** Whose conversation it is, and how much room it has. */
export interface Voice {
  tool: string;
  cwd: string | null;
  isSubagent: boolean;
  width: number;
}

/** A day is named only if it isn't today. */
function timeOf(at: number | null): string {
  if (at === null) return "";
  const day = new Date(at).toDateString();
  return `${day === new Date().toDateString() ? "" : `${day.slice(4, 10)} `}${clockTime(at)}`;
}

export const speakerLine = (item: ConversationText, { tool, isSubagent }: Voice): Line => [
  span(speakerOf(item, tool, isSubagent), { bold: true, colour: item.type === "prompt" ? "blue" : "magenta" }),
  dim(`  ${timeOf(item.at)}`),
];

/** Of a compaction, only that it took place. */
export function textLines(item: ConversationText, voice: Voice): Line[] {
  const { type, text } = item;
  const width = voice.width - 2;
  if (type === "compaction") return [[dim(COMPACTED)]];
  if (type === "interruption") return [[gap(2), span("Interrupted", { colour: "yellow" })]];
  if (type === "error") return indented(verbatim(`Error: ${text}`, width, { colour: "red" }), 2);
  return [
    speakerLine(item, voice),
    ...indented(type === "answer" ? markdownLines(text, width) : verbatim(text, width), 2),
  ];
}

export function callHeading({ result, summary, diffs }: ConversationCall): Line {
  const rows = diffs.flatMap(({ patch }) => patchRows(patch));
  const count = (sign: string): number => rows.filter((row) => row.sign === sign).length;
  const size = rows.length > 0 ? [dim(`  ${countsText({ added: count("+"), removed: count("-") })}`)] : [];
  return [span(`${callMark(result)} `, { colour: RESULT_COLOURS.get(result) }), span(summary), ...size];
}

/** A call's input, diffs and output. The output of an edit only repeats that it was made. */
export function callDetails({ input, diffs, output }: ConversationCall, { width, cwd }: Voice): Line[] {
  return [
    ...(input ? verbatim(input, width, { bold: true }) : []),
    ...diffs.flatMap(({ path, patch }) => [
      ...(diffs.length > 1 ? [[bold(pathFrom(cwd, path))]] : []),
      ...patchRows(patch).flatMap((row) => diffRowLines(row, width + 2).map((line) => line.slice(1))),
    ]),
    ...(output && diffs.length === 0 ? verbatim(output, width - 2).map((line) => [dim("│ "), ...line]) : []),
  ];
}
