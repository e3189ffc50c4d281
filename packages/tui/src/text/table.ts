import { ageOf, collisionWords, colourOf, duration, stateWord, taskOf } from "@fleet/presentation";
import type { Session } from "@fleet/protocol";
import { cut, dim, fit, gap, joined, type Line, lineWidth, span } from "./line.js";
import { headline } from "./wording.js";

/** Rows whose cells line up. The last cell is left as long as it is, up to `width`. */
export function columns(rows: readonly Line[][], width = Number.POSITIVE_INFINITY): Line[] {
  const widths = (rows[0] ?? []).map((_, index) => Math.max(...rows.map((row) => lineWidth(row[index] ?? []))));
  return rows.map((row) => {
    const cells = row.map((cell, index) => (index < row.length - 1 ? fit(cell, widths[index] ?? 0) : cell));
    return cut(joined(cells, gap(2)), width);
  });
}

/** On a terminal, the task gets at least this share of the line. */
const TASK_SHARE = 0.2;

export function sessionTable(sessions: readonly Session[], now: number, width = Number.POSITIVE_INFINITY): Line[] {
  const facts = columns([
    ["NAME", "AGENT", "STATE", "FOR", "WHAT"].map((title) => [dim(title)]),
    ...sessions.map((session) => [
      [span(session.name)],
      [span(session.tool)],
      [span(stateWord(session), { colour: colourOf(session) })],
      [span(duration(ageOf(session, now)))],
      [
        ...headline(session, now),
        ...(session.collisions ? [span(` [${collisionWords(session)}]`, { colour: "yellow" })] : []),
      ],
    ]),
  ]);
  const tasks = sessions.map((session) => taskOf(session) ?? "");
  if (!tasks.some(Boolean)) return facts.map((line) => cut(line, width));
  const room = Math.floor(width * (1 - TASK_SHARE));
  return columns(
    facts.map((line, row) => [cut(line, room), [row === 0 ? dim("TASK") : span(tasks[row - 1] ?? "")]]),
    width,
  );
}
