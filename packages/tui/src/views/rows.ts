import { ageOf, colourOf, duration, GROUP_HEADINGS, labelOf, nameWithTicket, taskOf } from "@fleet/presentation";
import { type Group, groupOf, type Session } from "@fleet/protocol";
import { GROUPS } from "@fleet/protocol/internal";
import { countSpans } from "../text/changes.js";
import {
  type Colour,
  dim,
  fit,
  gap,
  headOf,
  type Line,
  lineWidth,
  rule,
  span,
  spread,
  textWidth,
} from "../text/line.js";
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
  /** Zero where the screen has no room for the agent, or for the task. */
  toolWidth: number;
  taskWidth: number;
}

const NARROW = 56;
/** Below this, the task takes the agent's column. */
const WIDE = 96;
const SHORTEST_TASK = 10;

export function rowLayout(sessions: readonly Session[], width: number): RowLayout {
  const widest = (texts: Iterable<string>): number =>
    Math.max(0, ...[...texts].map((text) => textWidth(span(text).text)));
  const taskWidth =
    width < NARROW ? 0 : Math.min(widest(sessions.map((session) => taskOf(session) ?? "")), Math.floor(width * 0.27));
  const nameRoom = Math.max(14, Math.floor(width * (taskWidth > 0 ? 0.18 : 0.26)));
  const hasTool = width >= (taskWidth > 0 ? WIDE : NARROW);
  return {
    width,
    nameWidth: Math.min(widest(sessions.map((session) => nameOnRow(session, width))), nameRoom),
    toolWidth: hasTool ? Math.min(11, widest(new Set(sessions.map(({ tool }) => tool)))) : 0,
    taskWidth,
  };
}

/** With no column for the task, the task tells two sessions of one checkout apart better than the ends of their ids. */
function nameOnRow(session: Session, width: number): string {
  const label = labelOf(session);
  return width < NARROW && label !== session.name ? (taskOf(session) ?? label) : label;
}

/** Keeps a ticket's number, or else cuts in the middle, because similar names differ at their ends. */
function shortened(name: string, width: number): string {
  const { text } = span(name);
  if (textWidth(text) <= width) return text;
  const withTicket = nameWithTicket(text, width);
  if (withTicket && textWidth(withTicket) <= width) return withTicket;
  const tail = /[ -~]{0,5}$/.exec(text)?.[0] ?? "";
  return `${headOf(text, width - tail.length - 1)}…${tail}`;
}

/** The task, what the agent says or does, and the size of its changes. The agent's words get their room first. */
function wordsOf(session: Session, { taskWidth }: RowLayout, room: number, now: number, isFaded: boolean): Line {
  const words = [...(session.muted ? [dim("muted ")] : []), ...headline(session, now)];
  const spare = room - lineWidth(words) - 2;
  const counts = session.changes?.files && groupOf(session) === "done" ? countSpans(session.changes) : [];
  const hasCounts = counts.length > 0 && spare - lineWidth(counts) - 2 >= Math.min(taskWidth, SHORTEST_TASK);
  const countsRoom = hasCounts ? lineWidth(counts) + 2 : 0;
  const isDue = ["needs", "done"].includes(groupOf(session));
  const taskRoom = isDue ? Math.min(taskWidth, Math.max(SHORTEST_TASK, spare - countsRoom)) : taskWidth;
  const task = taskRoom > 0 ? [...fit([span(taskOf(session) ?? "", { dim: isFaded })], taskRoom), gap(2)] : [];
  return hasCounts ? spread([...task, ...words], counts, room) : [...task, ...words];
}

export function sessionRow(session: Session, index: number, isSelected: boolean, layout: RowLayout, now: number): Line {
  const { width, nameWidth, toolWidth } = layout;
  const isFaded = colourOf(session) === undefined && !isSelected;
  const name = fit(
    [span(shortened(nameOnRow(session, width), nameWidth), { bold: isSelected, dim: isFaded })],
    nameWidth,
  );
  const lead = [
    isSelected ? span("❯", { bold: true }) : gap(1),
    ...(width >= NARROW ? [dim(index < 9 ? `${index + 1} ` : "  ")] : []),
    glyph(session, now),
    ...[gap(1), ...name, gap(1)].map((part) => ({ ...part, inverse: isSelected })),
    ...(toolWidth > 0 ? [gap(1), ...fit([dim(session.tool)], toolWidth), gap(1)] : []),
    span(duration(ageOf(session, now)).padStart(3), { dim: groupOf(session) !== "needs" }),
    gap(width >= NARROW ? 2 : 1),
  ];
  return fit([...lead, ...wordsOf(session, layout, width - 1 - lineWidth(lead), now, isFaded)], width - 1);
}
