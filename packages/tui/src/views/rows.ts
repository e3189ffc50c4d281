import {
  ageOf,
  collisionWords,
  colourOf,
  duration,
  fullContextWords,
  GROUP_HEADINGS,
  labelOf,
  nameWithTicket,
  queueWords,
  taskOf,
} from "@fleet/presentation";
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
  taskWidths: Map<Group, number>;
}

const NARROW = 56;
/** Below this, the task takes the agent's column. */
const WIDE = 96;
/** The task is cut to its shortest only if all of the words then fit. */
const [SHORTEST_TASK, USUAL_TASK] = [9, 14];
/** The cursor, the number, the glyph, the age and the gaps. */
const FIXED_COLUMNS = 12;

const widest = (texts: readonly string[]): number => Math.max(0, ...texts.map((text) => textWidth(span(text).text)));

const wordsOf = (session: Session, now: number): Line => [
  ...(session.muted ? [dim("muted ")] : []),
  ...(session.queued
    ? [span(`[${queueWords(session)}] `, session.queueHeld ? { colour: "yellow" } : { dim: true })]
    : []),
  ...(session.collisions && groupOf(session) !== "needs"
    ? [span(`[${collisionWords(session)}] `, { colour: "yellow" })]
    : []),
  ...headline(session, now),
  // A request's own words come first.
  ...(session.collisions && groupOf(session) === "needs"
    ? [span(` [${collisionWords(session)}]`, { colour: "yellow" })]
    : []),
];
function countsOf(session: Session): Line {
  const context = fullContextWords(session);
  return [
    ...(context ? [gap(1), span(context, { colour: "yellow" })] : []),
    ...(session.changes?.files && groupOf(session) === "done" ? [gap(1), ...countSpans(session.changes)] : []),
  ];
}

/** In the groups that want the user, the task gives way to the agent's words. In the others those change too often. */
function taskWidthOf(group: Group, members: readonly Session[], room: number, now: number): number {
  const wanted = Math.min(widest(members.map((session) => taskOf(session) ?? "")), Math.floor(room * 0.42));
  if (group !== "needs" && group !== "done") return wanted;
  const words = Math.max(...members.map((session) => lineWidth([...wordsOf(session, now), ...countsOf(session)])));
  const left = room - words - 3;
  return Math.min(wanted, left >= SHORTEST_TASK ? left : USUAL_TASK);
}

export function rowLayout(sessions: readonly Session[], width: number, now: number): RowLayout {
  const hasTasks = width >= NARROW && sessions.some(taskOf);
  const nameRoom = Math.max(14, Math.floor(width * (hasTasks ? 0.22 : 0.26)));
  const nameWidth = Math.min(widest(sessions.map((session) => nameOnRow(session, width))), nameRoom);
  const toolWidth = width >= (hasTasks ? WIDE : NARROW) ? Math.min(11, widest(sessions.map(({ tool }) => tool))) : 0;
  const room = width - FIXED_COLUMNS - nameWidth - (toolWidth && toolWidth + 2);
  const groups = hasTasks ? byGroup(sessions) : [];
  return {
    width,
    nameWidth,
    toolWidth,
    taskWidths: new Map(groups.map(({ group, members }) => [group, taskWidthOf(group, members, room, now)])),
  };
}

/** With no column for the task, the task tells two sessions of one checkout apart better than the ends of their ids. */
function nameOnRow(session: Session, width: number): string {
  const label = labelOf(session);
  const name = width < NARROW && label !== session.name ? (taskOf(session) ?? label) : label;
  return session.parent ? `↳ ${name}` : name;
}

/** Keeps a ticket's number, or else cuts in the middle, because similar names differ at their ends, as in `@opencode`. */
function shortened(name: string, width: number): string {
  const { text } = span(name);
  if (textWidth(text) <= width) return text;
  const withTicket = nameWithTicket(text, width);
  if (withTicket && textWidth(withTicket) <= width) return withTicket;
  const tail = /[@#][\w-]{5,8}$|[ -~]{0,5}$/.exec(text)?.[0] ?? "";
  return `${headOf(text, width - tail.length - 1)}…${tail}`;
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
  const taskWidth = layout.taskWidths.get(groupOf(session));
  const task = taskWidth ? [...fit([span(taskOf(session) ?? "", { dim: isFaded })], taskWidth), gap(2)] : [];
  const [line, counts] = [[...lead, ...task, ...wordsOf(session, now)], countsOf(session)];
  const hasCounts = counts.length > 0 && lineWidth([...line, ...counts]) < width - 1;
  return hasCounts ? spread(line, counts, width - 1) : fit(line, width - 1);
}
