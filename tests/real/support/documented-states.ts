import { readFileSync } from "node:fs";
import { MOMENTS, type MomentName } from "./moments.js";

/** The rows of the table whose first column has this title. */
function rowsOf(title: string) {
  const page = readFileSync(new URL("../../../docs/reference/states.md", import.meta.url), "utf8");
  const [table] = page.match(new RegExp(`^\\| ${title} \\|.*(\\n\\|.*)+`, "m"));
  const [, , ...rows] = table.split("\n").map((row) => row.split("|").map((cell) => cell.trim()));
  return rows.map((cells) => cells.slice(1));
}

/**
 * An agent's state at each moment in docs/reference/states.md, which is what is tested, so that the two can't differ.
 * An exception marked "(outside tmux)" holds only without pane evidence. Moments that are `n/a` are left out.
 */
export function documented(agent: string, withPane: boolean) {
  if (!rowsOf("Tested agent").some(([name]) => name === agent)) throw new Error(`states.md doesn't list ${agent}`);
  const names = withPane ? [agent] : [agent, `${agent} (outside tmux)`];
  const exceptions = rowsOf("Exception")
    .filter(([, agents]) => agents.split(", ").some((name) => names.includes(name)))
    .map(([moment, , state]) => [moment, state]);
  const rows = [...exceptions, ...rowsOf("Moment")];
  const expected = new Map<MomentName, string>();
  for (const moment of Object.keys(MOMENTS) as MomentName[]) {
    const state = rows.find(([title]) => title.toLowerCase().replaceAll(" ", "-") === moment)?.[1];
    if (!state) throw new Error(`states.md has no state for ${moment}`);
    if (state !== "n/a") expected.set(moment, state);
  }
  return expected;
}
