import type { Session } from "@fleet/protocol";
import type { Survey } from "../options.js";
import { bold, cut, dim, type Line, lineWidth, span, spread } from "../text/line.js";

const NO_HOOKS = "No agent's hooks are installed. Press s to set up.";

/** What keeps the events of the agents that the user runs from arriving, a sentence or two each. */
export function warningsOf({ agents }: Survey, sessions: readonly Session[]): string[] {
  const inUse = agents.filter(
    ({ tool }) =>
      tool === undefined || sessions.some((each) => each.tool === tool && each.host === null && !each.ended),
  );
  const warnings = inUse.flatMap(({ label, problems }) =>
    problems.map(({ problem, remedy }) => `${label}: ${problem}. ${remedy}`),
  );
  return warnings.length > 0 || agents.some(({ connected }) => connected) ? warnings : [NO_HOOKS];
}

export function warningLine(warning: string, width: number): Line {
  const words = [span(` ${warning}`, { colour: "yellow" })];
  const key = [bold(" Esc"), dim(" hides ")];
  const fits = lineWidth(words) + lineWidth(key) <= width;
  const right = fits ? key : [dim(" see fleet doctor,"), ...key];
  return spread(cut(words, width - lineWidth(right)), right, width);
}
