import type { EditedText } from "@fleet/adapters";
import type { FileEffect, Hunk } from "@fleet/protocol";
import { structuredPatch } from "diff";

const CONTEXT_LINES = 3;

/** Hides CR LF if both sides use it on every line. A change of line endings stays visible. */
function withoutSharedCarriageReturns({ before, after }: EditedText): EditedText {
  if ([before, after].some((text) => /(?<!\r)\n/.test(text))) return { before, after };
  return { before: before.replaceAll("\r\n", "\n"), after: after.replaceAll("\r\n", "\n") };
}

/** One hunk from the first line that differs to the last. It is correct, but longer than the shortest diff. */
function coarseHunk({ before, after }: EditedText): Hunk {
  const [old = [], fresh = []] = [before, after].map((text) => text.match(/[^\n]*\n|[^\n]+/g) ?? []);
  const shortest = Math.min(old.length, fresh.length);
  let [head, tail] = [0, 0];
  while (head < shortest && old[head] === fresh[head]) head++;
  while (head + tail < shortest && old.at(-1 - tail) === fresh.at(-1 - tail)) tail++;
  const start = Math.max(0, head - CONTEXT_LINES);
  const signed = (sign: string, lines: string[]): string[] => lines.map((line) => sign + line.replace(/\n$/, ""));
  const lines = [
    ...signed(" ", old.slice(start, head)),
    ...signed("-", old.slice(head, old.length - tail)),
    ...signed("+", fresh.slice(head, fresh.length - tail)),
    ...signed(" ", old.slice(old.length - tail).slice(0, CONTEXT_LINES)),
  ];
  return { oldStart: start + 1, newStart: start + 1, lines };
}

/** The diff of two texts. The search for the shortest one is given up after `timeout` milliseconds. */
export function compare(texts: EditedText, timeout: number): Pick<FileEffect, "hunks" | "added" | "removed"> {
  const sides = withoutSharedCarriageReturns(texts);
  const patch = structuredPatch("", "", sides.before, sides.after, "", "", { context: CONTEXT_LINES, timeout });
  const hunks = patch?.hunks.map(({ oldStart, newStart, lines }) => ({ oldStart, newStart, lines })) ?? [
    coarseHunk(sides),
  ];
  const count = (sign: string): number =>
    hunks.flatMap(({ lines }) => lines).filter((line) => line.startsWith(sign)).length;
  return { hunks, added: count("+"), removed: count("-") };
}
