import { blocksOf, callsInBrief, hasDetails } from "@fleet/presentation";
import type { ConversationCall, ConversationItem } from "@fleet/protocol";
import { callDetails, callHeading, textLines, type Voice } from "../text/conversation.js";
import { cut, dim, gap, indented, type Line, type Span, span } from "../text/line.js";
import { markdownLines } from "../text/markdown.js";

/** A run of lines that belongs to one item, or to one group of calls. */
export interface Section {
  /** A group goes by each of its calls, since it may grow at either end. */
  keys: string[];
  /** The index of its first line. */
  start: number;
  lines: Line[];
  item?: ConversationItem;
  /** Its first line is a heading that opens and closes. */
  isFold: boolean;
}

export interface Layout {
  sections: Section[];
  lines: Line[];
}

/** A place that stays with its text when lines come or go before it. */
export interface Anchor {
  key: string;
  row: number;
}

export const groupKey = (callId: string): string => `group ${callId}`;

export function anchorAt({ sections }: Layout, line: number): Anchor | undefined {
  const section = sections.findLast(({ start }) => start <= line) ?? sections[0];
  return section && { key: section.keys.at(-1) ?? "", row: line - section.start };
}

export const sectionOf = ({ sections }: Layout, key: string | undefined): Section | undefined =>
  sections.findLast(({ keys }) => keys.includes(key ?? ""));

export function lineOf(layout: Layout, anchor: Anchor | undefined): number | undefined {
  const section = sectionOf(layout, anchor?.key);
  return section && anchor && section.start + anchor.row;
}

const laidOut = new WeakMap<ConversationItem, { as: string; lines: Line[] }>();

const foldMark = (isOpen: boolean): Span => dim(isOpen ? "▾ " : "▸ ");
const canOpen = (item: ConversationItem): boolean =>
  item.type === "call" ? hasDetails(item) || item.subagent !== null : item.type === "compaction" && item.text !== "";

function itemLines(item: ConversationItem, voice: Voice, isOpen: boolean, indent: number): Line[] {
  if (item.type !== "call" && item.type !== "compaction") return indented(textLines(item, voice), 1);
  const width = voice.width - indent - 1;
  const [heading = []] = item.type === "call" ? [callHeading(item)] : textLines(item, voice);
  const details = (): Line[] =>
    item.type === "call" ? callDetails(item, { ...voice, width }) : markdownLines(item.text, width);
  const lead = [gap(indent), canOpen(item) ? foldMark(isOpen) : gap(2)];
  return [[...lead, ...cut(heading, width)], ...(isOpen ? indented(details(), indent + 2) : [])];
}

function groupLine(calls: readonly ConversationCall[], isOpen: boolean): Line {
  const { counts, failed } = callsInBrief(calls);
  return [gap(3), foldMark(isOpen), dim(failed ? `${counts}, ` : counts), span(failed ?? "", { colour: "red" })];
}

/** `open` has the keys of the folds that are open. `head` and `foot` are lines before and after the items. */
export function layOut(
  items: readonly ConversationItem[],
  voice: Voice,
  open: ReadonlySet<string>,
  head: Line[],
  foot: Line[],
): Layout {
  const layout: Layout = { sections: [], lines: [...head] };
  function add(section: Omit<Section, "start">): void {
    layout.sections.push({ ...section, start: layout.lines.length });
    for (const line of section.lines) layout.lines.push(line);
  }
  function addItem(item: ConversationItem, indent: number): void {
    const isOpen = open.has(item.id);
    const as = `${voice.width} ${isOpen} ${indent}`;
    const known = laidOut.get(item);
    const lines = known?.as === as ? known.lines : itemLines(item, voice, isOpen, indent);
    laidOut.set(item, { as, lines });
    add({ keys: [item.id], lines, item, isFold: canOpen(item) });
  }
  for (const block of blocksOf(items)) {
    if (layout.lines.length > 0) layout.lines.push([]);
    if (block.type !== "calls") addItem(block, 3);
    else if (block.calls.length === 1) addItem(block.calls[0] as ConversationCall, 3);
    else {
      const keys = block.calls.map(({ id }) => groupKey(id));
      const isOpen = keys.some((key) => open.has(key));
      add({ keys, lines: [groupLine(block.calls, isOpen)], isFold: true });
      if (isOpen) for (const call of block.calls) addItem(call, 5);
    }
  }
  if (foot.length > 0) layout.lines.push(...(layout.lines.length > 0 ? [[]] : []), ...foot);
  return layout;
}
