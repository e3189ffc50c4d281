import type { Group, Session } from "@fleet/protocol";
import { dim, type Line } from "../text/line.js";
import { byGroup, GROUP_LOOKS, groupHeading, rowLayout, sessionRow } from "./rows.js";

/** A session, a group's heading, or a blank line. */
type Item =
  { isBlank: true } | { session: Session; index: number } | { group: Group; count: number; isFolded: boolean };

export interface ListProps {
  /** In the order shown. */
  sessions: readonly Session[];
  selected: string | undefined;
  width: number;
  height: number;
  /** The first item shown last time, so that the list moves only when the cursor would leave it. */
  top: number;
  now: number;
}

const FOLDING_ORDER: Group[] = ["offline", "found", "idle"];

/** The lower groups fold, one by one, while the list is too long. The cursor's group stays open. */
function itemsOf({ sessions, selected, width, height }: ListProps): Item[] {
  const groups = byGroup(sessions);
  const hasHeadings = width >= 56;
  const folded = new Set<Group>();
  const length = (): number =>
    groups.reduce((sum, { group, members }) => sum + (folded.has(group) ? 1 : members.length + Number(hasHeadings)), 0);
  for (const group of FOLDING_ORDER) {
    const members = groups.find((candidate) => candidate.group === group)?.members ?? [];
    if (length() > height && !members.some(({ id }) => id === selected)) folded.add(group);
  }
  const hasRoomToBreathe = hasHeadings && length() + groups.length - 1 <= height;
  let index = 0;
  return groups.flatMap(({ group, members }, place): Item[] => {
    const space = hasRoomToBreathe && place > 0 ? [{ isBlank: true as const }] : [];
    const rows = members.map((session) => ({ session, index: index++ }));
    const heading = { group, count: members.length, isFolded: folded.has(group) };
    if (heading.isFolded) return [...space, heading];
    return hasHeadings ? [...space, heading, ...rows] : rows;
  });
}

const sessionsIn = (items: readonly Item[]): number =>
  items.reduce((sum, item) => sum + ("session" in item ? 1 : "group" in item && item.isFolded ? item.count : 0), 0);

export function listView(props: ListProps): { lines: Line[]; top: number } {
  const { selected, width, height, now } = props;
  const items = itemsOf(props);
  const cursor = items.findIndex((item) => "session" in item && item.session.id === selected);
  // The first and last lines may be replaced by "N more" counts, so keep the cursor off them.
  const margin = height >= 4 ? 1 : 0;
  const wanted = Math.min(Math.max(props.top, cursor + margin + 1 - height), cursor - 2 * margin);
  const top = Math.max(0, Math.min(wanted, items.length - height));
  const shown = items.slice(top, top + height);
  const layout = rowLayout(
    shown.flatMap((item) => ("session" in item ? [item.session] : [])),
    width,
    now,
  );

  const lines = shown.map((item): Line => {
    if ("session" in item) return sessionRow(item.session, item.index, item.session.id === selected, layout, now);
    if (!("group" in item)) return [];
    if (width < 56) return [dim(`   ${item.count} ${GROUP_LOOKS[item.group].count}`)];
    return groupHeading(item.group, item.count, width, item.isFolded ? "▸" : "");
  });
  if (margin && top > 0) lines[0] = [dim(`   ↑ ${sessionsIn(items.slice(0, top + 1))} more`)];
  if (margin && top + height < items.length)
    lines[height - 1] = [dim(`   ↓ ${sessionsIn(items.slice(top + height - 1))} more`)];
  return { lines, top };
}
