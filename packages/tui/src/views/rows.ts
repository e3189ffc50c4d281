import { ageOf, colourOf, duration, GROUP_HEADINGS } from "@fleet/presentation";
import { type Group, groupOf, type Session } from "@fleet/protocol";
import { GROUPS } from "@fleet/protocol/internal";
import { type Colour, dim, fit, gap, headOf, type Line, rule, span, textWidth } from "../text/line.js";
import { glyph, headline } from "../text/wording.js";

export const GROUP_LOOKS: Record<Group, { count: string; colour?: Colour }> = {
  needs: { count: "need you", colour: "yellow" },
  done: { count: "done", colour: "green" },
  working: { count: "working", colour: "cyan" },
  idle: { count: "idle" },
  found: { count: "found" },
  offline: { count: "offline" },
};

export function byGroup(sessions: readonly Session[]): { group: Group; members: Session[] }[] {
  const groups = GROUPS.map((group) => ({ group, members: [] as Session[] }));
  for (const session of sessions) groups[GROUPS.indexOf(groupOf(session))]?.members.push(session);
  return groups.filter(({ members }) => members.length > 0);
}

export function groupHeading(group: Group, count: number, width: number, note = ""): Line {
  const { colour } = GROUP_LOOKS[group];
  const title = span(
    `${GROUP_HEADINGS[group].toUpperCase()} (${count})`,
    colour ? { colour, bold: true } : { dim: true },
  );
  return [gap(1), ...rule(width - 2, note ? [title, dim(` ${note}`)] : [title])];
}

export interface RowLayout {
  width: number;
  nameWidth: number;
  /** Zero where the screen is too narrow for the number and the agent. */
  toolWidth: number;
}

export function rowLayout(sessions: readonly Session[], width: number): RowLayout {
  const widest = (texts: Iterable<string>): number =>
    Math.max(0, ...[...texts].map((text) => textWidth(span(text).text)));
  const nameWidth = Math.min(widest(sessions.map(({ name }) => name)), Math.max(14, Math.floor(width * 0.26)));
  return {
    width,
    nameWidth,
    toolWidth: width < 56 ? 0 : Math.min(11, widest(new Set(sessions.map(({ tool }) => tool)))),
  };
}

/** Cuts in the middle, because similar names differ at their ends. */
function shortened(name: string, width: number): string {
  const { text } = span(name);
  if (textWidth(text) <= width) return text;
  const tail = /[ -~]{0,5}$/.exec(text)?.[0] ?? "";
  return `${headOf(text, width - tail.length - 1)}…${tail}`;
}

export function sessionRow(session: Session, index: number, isSelected: boolean, layout: RowLayout, now: number): Line {
  const { width, nameWidth, toolWidth } = layout;
  const isFaded = colourOf(session) === undefined && !isSelected;
  const name = fit([span(shortened(session.name, nameWidth), { bold: isSelected, dim: isFaded })], nameWidth);
  const line = [
    isSelected ? span("❯", { bold: true }) : gap(1),
    ...(toolWidth > 0 ? [dim(index < 9 ? `${index + 1} ` : "  ")] : []),
    glyph(session, now),
    ...[gap(1), ...name, gap(1)].map((part) => ({ ...part, inverse: isSelected })),
    ...(toolWidth > 0 ? [gap(1), ...fit([dim(session.tool)], toolWidth), gap(1)] : []),
    span(duration(ageOf(session, now)).padStart(3), { dim: groupOf(session) !== "needs" }),
    gap(toolWidth > 0 ? 2 : 1),
    ...(session.muted ? [dim("muted ")] : []),
    ...headline(session, now),
  ];
  return fit(line, width - 1);
}
