import { costWords, tokenCount } from "@fleet/presentation";
import type { UsageGrouping, UsageReport, UsageRow } from "@fleet/protocol";
import { cut, gap, type Line, lineWidth, type Style, span } from "./line.js";
import { columns } from "./table.js";

const [SHORTEST_BAR, LONGEST_BAR] = [6, 24];
const EIGHTHS = " ▏▎▍▌▋▊▉";
/** Below this, only the total and the cost fit. */
const NARROW = 76;
const USUAL_WIDTH = 100;

const FIGURES: [string, (row: UsageRow) => string][] = [
  ["INPUT", ({ input }) => tokenCount(input)],
  ["CACHE READ", ({ cacheRead }) => tokenCount(cacheRead)],
  ["WRITE", ({ cacheWrite }) => tokenCount(cacheWrite)],
  ["OUTPUT", ({ output }) => tokenCount(output)],
  ["TOTAL", ({ total }) => tokenCount(total)],
  ["COST", costWords],
];

function bar(share: number, room: number): string {
  const eighths = Math.max(1, Math.round(share * room * 8));
  return ("█".repeat(Math.floor(eighths / 8)) + EIGHTHS[eighths % 8]).trimEnd();
}

/** A heading, the rows with a bar for their tokens, and the total. */
export function usageTable({ rows, total }: UsageReport, by: UsageGrouping, width = USUAL_WIDTH): Line[] {
  const figures = FIGURES.slice(width < NARROW || (by === "session" && width < USUAL_WIDTH) ? -2 : 0).map(
    ([title, of]) => {
      const cells = [title, ...[...rows, total].map(of)];
      const widest = cells.reduce((most, { length }) => Math.max(most, length), 0);
      return cells.map((cell) => cell.padStart(widest));
    },
  );
  const nameRoom = Math.max(
    10,
    width - SHORTEST_BAR - 2 - figures.reduce((sum, [title = ""]) => sum + title.length + 2, 0),
  );
  const nameOf = ({ key, title }: UsageRow): string =>
    title === undefined ? key : `${key.slice(key.indexOf(":") + 1).slice(0, 13)} ${title}`;
  const names = [by === "tool" ? "AGENT" : by.toUpperCase(), ...rows.map(nameOf), "Total"];
  const table = columns(
    names.map((name, index) => {
      const style: Style = { dim: index === 0, bold: index === names.length - 1 };
      return [cut([span(name, style)], nameRoom), ...figures.map((cells) => [span(cells[index] ?? "", style)])];
    }),
  );
  const room = Math.min(LONGEST_BAR, width - 2 - lineWidth(table[0] ?? []));
  const largest = rows.reduce((most, row) => Math.max(most, row.total), 0);
  return table.map((line, index) => {
    const row = rows[index - 1];
    return row && room > 0 ? [...line, gap(2), span(bar(row.total / largest, room), { colour: "cyan" })] : line;
  });
}
