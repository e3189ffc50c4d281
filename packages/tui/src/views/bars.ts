import type { Session } from "@fleet/protocol";
import { bold, cut, dim, gap, joined, type Line, lineWidth, span, spread } from "../text/line.js";
import { byGroup, GROUP_LOOKS } from "./rows.js";

/** As many of the parts as fit, from the first on. */
function fitting(parts: readonly Line[], separator: number, width: number): Line {
  const count = parts.findLastIndex(
    (_, index) => lineWidth(joined(parts.slice(0, index + 1), gap(separator))) <= width,
  );
  return joined(parts.slice(0, count + 1), gap(separator));
}

/** `badge` comes before the counts and outlasts them. `notes` are at the right, and are dropped first for room. */
export function header(sessions: readonly Session[], badge: Line, notes: readonly string[], width: number): Line {
  const spacing = width < 60 ? 2 : 3;
  const counts = byGroup(sessions)
    .filter(({ group }) => group !== "offline")
    .map(({ group, members: { length } }) => {
      const { count, colour } = GROUP_LOOKS[group];
      const words = group === "needs" && length === 1 ? "needs you" : count;
      return [span(`${length} ${words}`, colour ? { colour, bold: group === "needs" } : { dim: true })];
    });
  const title = [gap(1), bold("fleet"), ...(badge.length > 0 ? [gap(1), ...badge] : [])];
  const left = fitting([title, ...(counts.length > 0 ? counts : [[dim("no sessions")]])], spacing, width - 1);
  const kept = notes.findIndex(
    (_, index) => lineWidth([span(notes.slice(index).join("   "))]) < width - lineWidth(left) - 3,
  );
  if (left.length === 0) return cut(title, width);
  return kept < 0 ? left : spread(left, [dim(notes.slice(kept).join("   "))], width - 1);
}

export type Hint = readonly [key: string, action: string];

/** Hints are dropped from the end, before `always`, until the rest fit. */
export function footer(hints: readonly Hint[], always: readonly Hint[], width: number): Line {
  const spacing = width < 100 ? 2 : 3;
  const draw = ([key, action]: Hint): Line => [bold(key), dim(` ${action}`)];
  const last = joined(always.map(draw), gap(spacing));
  const first = fitting(hints.map(draw), spacing, width - 1 - lineWidth(last) - spacing);
  return cut(
    [
      gap(1),
      ...joined(
        [first, last].filter(({ length }) => length > 0),
        gap(spacing),
      ),
    ],
    width,
  );
}
