import type { ConversationItem } from "@fleet/protocol";
import { type Line, sliceOf, span, textOf } from "../text/line.js";
import { groupKey, type Layout } from "./layout.js";

const occurrences = (text: string, words: string): number[] =>
  [...text.matchAll(new RegExp(words.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "giu"))].map(({ index }) => index);

const mentions = (texts: (string | null)[], words: string): boolean => occurrences(texts.join("\n"), words).length > 0;

/** The keys of the folds that hide the words. */
export function foldsHiding(items: readonly ConversationItem[], words: string): string[] {
  return items.flatMap((item) => {
    if (item.type !== "call") return item.type === "compaction" && mentions([item.text], words) ? item.id : [];
    const details = [item.input, ...(item.diffs.length > 0 ? item.diffs.map(({ patch }) => patch) : [item.output])];
    if (mentions(details, words)) return [groupKey(item.id), item.id];
    return mentions([item.summary], words) ? groupKey(item.id) : [];
  });
}

/** The lines on which the words begin, in any letter case. They may go on over a line break that wrapping made. */
export function matchingLines({ sections }: Layout, words: string): number[] {
  const found = sections.flatMap(({ start, lines }) => {
    const texts = lines.map((line) => textOf(line).trimStart());
    let [row, end] = [0, texts[0]?.length ?? 0];
    return occurrences(texts.join(""), words).map((at) => {
      while (at >= end) end += texts[++row]?.length ?? 1;
      return start + row;
    });
  });
  return [...new Set(found)];
}

export function highlighted(line: Line, words: string, isCurrent: boolean): Line {
  const marked: Line = [];
  let offset = 0;
  for (const at of occurrences(textOf(line), words)) {
    const match = sliceOf(line, at, at + words.length).map(({ text }) =>
      span(text, { inverse: true, bold: isCurrent, colour: isCurrent ? "yellow" : undefined }),
    );
    marked.push(...sliceOf(line, offset, at), ...match);
    offset = at + words.length;
  }
  return [...marked, ...sliceOf(line, offset, Number.POSITIVE_INFINITY)];
}
