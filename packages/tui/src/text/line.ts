import { printable } from "@fleet/protocol";
import stringWidth from "string-width";

export type Colour = "red" | "green" | "yellow" | "blue" | "magenta" | "cyan";

export interface Style {
  colour?: Colour;
  bold?: boolean;
  dim?: boolean;
  inverse?: boolean;
  italic?: boolean;
  underline?: boolean;
  struck?: boolean;
}

export interface Span extends Style {
  text: string;
}

/** A line is made of spans. All text goes through `span`, which removes what a terminal would act on. */
export type Line = Span[];

const PLAIN = /^[ -~]*$/;
// Terminals disagree on the width of emoji that are joined, toned or switched to colour. Their first part is safe.
const EMOJI_EXTRAS = /\u200d\p{Extended_Pictographic}|\p{Emoji_Modifier}|\ufe0f|\u20e3/gu;

export function span(text: string, style: Style = {}): Span {
  if (PLAIN.test(text)) return { text, ...style };
  return {
    text: printable(text)
      .replace(/[\n\t\u2028\u2029]/g, " ")
      .replace(EMOJI_EXTRAS, ""),
    ...style,
  };
}

export const dim = (text: string): Span => span(text, { dim: true });
export const bold = (text: string): Span => span(text, { bold: true });

/** Each takes one cell: Latin, Greek and Cyrillic letters, punctuation, arrows, lines, bars and fleet's marks. */
const NARROW = " -~\u00a0-\u00ac\u00ae-\u02ff\u0370-\u0482\u2010-\u2027\u2190-\u2193\u2500-\u259f❯▸○●✓✗↳↵⋮›⟨⟩";
/** Each takes two: kana, Han characters and Hangul syllables, with their punctuation. */
const WIDE = "\u3001-\u3011\u3041-\u3096\u30a1-\u30ff\u4e00-\u9fff\uac00-\ud7a3\uff01-\uff60";
/** None of these joins its neighbour, so a text of them alone can be measured by its characters. */
const SIMPLE = new RegExp(`^[${NARROW}${WIDE}]*$`);
const simpleWidthAt = (text: string, index: number): number => (text.charCodeAt(index) < WIDE.charCodeAt(0) ? 1 : 2);
const WIDE_ONES = new RegExp(`[${WIDE}]`, "g");

const MOST_MEASURED = 2000;
/** Measuring by graphemes is slow, and each frame has much the same texts as the last. */
const measured = new Map<string, number>();

export function textWidth(text: string): number {
  if (SIMPLE.test(text)) return text.length + (text.match(WIDE_ONES)?.length ?? 0);
  const width = measured.get(text) ?? stringWidth(text);
  if (measured.size >= MOST_MEASURED) measured.clear();
  if (text.length <= 200) measured.set(text, width);
  return width;
}

export const lineWidth = (line: Line): number => line.reduce((sum, { text }) => sum + textWidth(text), 0);

let segmenter: Intl.Segmenter | undefined;

/** The longest start of `text` that fits, ending on a grapheme's border. */
export function headOf(text: string, width: number): string {
  const head = text.slice(0, Math.max(0, width) + 1);
  if (SIMPLE.test(head)) {
    let end = 0;
    for (let used = 0; end < head.length; end++) {
      used += simpleWidthAt(head, end);
      if (used > width) break;
    }
    return text.slice(0, end);
  }
  segmenter ??= new Intl.Segmenter();
  let used = 0;
  for (const { segment, index } of segmenter.segment(text.slice(0, width * 32 + 32))) {
    used += textWidth(segment);
    if (used > width) return text.slice(0, index);
  }
  return text.slice(0, width * 32 + 32);
}

/** No wider than `width`; an ellipsis shows where it was cut. */
export function cut(line: Line, width: number): Line {
  if (lineWidth(line) <= width) return line;
  const kept: Line = [];
  let room = width - 1;
  for (const part of room < 0 ? [] : line) {
    const head = headOf(part.text, room);
    if (head.length < part.text.length) return [...kept, { ...part, text: `${head}…` }];
    kept.push(part);
    room -= textWidth(head);
  }
  return kept;
}

export const gap = (width: number): Span => ({ text: " ".repeat(Math.max(0, width)) });

/** Exactly `width` wide. */
export function fit(line: Line, width: number): Line {
  const kept = cut(line, width);
  return [...kept, gap(width - lineWidth(kept))];
}

/** Aligns `left` and `right` to the two edges. `left` is cut if both don't fit. */
export const spread = (left: Line, right: Line, width: number): Line =>
  cut([...fit(left, width - lineWidth(right) - 1), gap(1), ...right], width);

export const joined = (parts: readonly Line[], separator: Span): Line =>
  parts.flatMap((part, index) => (index === 0 ? part : [separator, ...part]));

/** A horizontal rule, after an optional heading. */
export function rule(width: number, heading: Line = []): Line {
  const label = heading.length > 0 ? [...cut(heading, width - 1), gap(1)] : [];
  return [...label, dim("─".repeat(Math.max(0, width - lineWidth(label))))];
}

export const textOf = (line: Line): string => line.map(({ text }) => text).join("");

export const indented = (lines: readonly Line[], by: number): Line[] =>
  lines.map((line) => (line.length > 0 ? [gap(by), ...line] : line));

/** The part of a line between two places in its text. */
export function sliceOf(line: Line, start: number, end: number): Line {
  let offset = 0;
  return line.flatMap((part) => {
    const text = part.text.slice(Math.max(0, start - offset), Math.max(0, end - offset));
    offset += part.text.length;
    return text ? { ...part, text } : [];
  });
}
