import { childrenOf, type MarkdownToken, parseMarkdown } from "@fleet/presentation";
import type { Tokens } from "marked";
import {
  dim,
  fit,
  gap,
  indented,
  joined,
  type Line,
  lineWidth,
  rule,
  type Span,
  type Style,
  span,
  textOf,
} from "./line.js";
import { verbatim, wrapSpans } from "./wrap.js";

const COLUMN_GAP = 2;
const NARROWEST_COLUMN = 8;
/** Stands for a line break among the spans of a paragraph. */
const BREAK: Span = { text: "" };

const plain = (text: string, style: Style): Line =>
  joined(
    text.split("\n").map((line) => [span(line, style)]),
    BREAK,
  );

function inline(tokens: readonly MarkdownToken[], style: Style = {}): Line {
  return tokens.flatMap((token): Line => {
    switch (token.type) {
      case "strong":
        return inline(childrenOf(token), { ...style, bold: true });
      case "em":
        return inline(childrenOf(token), { ...style, italic: true });
      case "del":
        return inline(childrenOf(token), { ...style, struck: true });
      case "codespan":
        return plain(token.text, { ...style, colour: "cyan" });
      case "br":
        return [BREAK];
      case "checkbox":
        return [span(token.checked ? "[x] " : "[ ] ", style)];
      case "link": {
        const words = inline(childrenOf(token), { ...style, underline: true });
        return token.href.endsWith(textOf(words)) && token.raw.length <= token.href.length + 2
          ? words
          : [...words, dim(` (${token.href})`)];
      }
      case "image":
        return [dim(`[image: ${token.text}] (${token.href})`)];
      case "text":
      case "paragraph":
        return token.tokens ? inline(childrenOf(token), style) : plain(token.text, style);
      default:
        return plain(token.type === "escape" ? token.text : token.raw.trimEnd(), style);
    }
  });
}

function flow(spans: Line, width: number): Line[] {
  const lines: Line[] = [[]];
  for (const part of spans) {
    if (part === BREAK) lines.push([]);
    else lines.at(-1)?.push(part);
  }
  return lines.flatMap((line) => wrapSpans(line, width));
}

function list({ items, ordered, start }: Tokens.List, width: number): Line[] {
  const marks = items.map((_, index) => (ordered ? `${Number(start || 1) + index}. ` : "• "));
  const indent = marks.at(-1)?.length ?? 0;
  return items.flatMap((item, index) => {
    const [first, ...rest] = childrenOf(item);
    const box = first?.type === "checkbox" ? inline([first]) : [];
    const lead = [span(marks[index]?.padStart(indent) ?? ""), ...box];
    const lines = blocks(box.length > 0 || !first ? rest : [first, ...rest], width - lineWidth(lead), false);
    return [[...lead, ...(lines[0] ?? [])], ...indented(lines.slice(1), lineWidth(lead))];
  });
}

/** Takes width from the widest columns until they all fit. */
function columnWidths(rows: readonly Line[][], room: number): number[] {
  const widths = (rows[0] ?? []).map((_, column) =>
    rows.reduce((most, row) => Math.max(most, lineWidth(row[column] ?? [])), 1),
  );
  let cap = Math.min(room, Math.max(...widths));
  while (cap > 1 && widths.reduce((sum, each) => sum + Math.min(each, cap), 0) > room) cap--;
  return cap < Math.min(NARROWEST_COLUMN, Math.max(...widths)) ? [] : widths.map((each) => Math.min(each, cap));
}

function table({ header, rows, align }: Tokens.Table, width: number): Line[] {
  const heads = header.map((cell) => inline(childrenOf(cell), { bold: true }));
  const body = rows.map((row) => row.map((cell) => inline(childrenOf(cell))));
  const widths = columnWidths([heads, ...body], width - COLUMN_GAP * (heads.length - 1));
  // Where the columns can't stand side by side, each row becomes a list of its cells.
  if (widths.length === 0)
    return body.flatMap((row, index) => [
      ...(index > 0 ? [[]] : []),
      ...row.flatMap((cell, column) => flow([...(heads[column] ?? []), span(": "), ...cell], width)),
    ]);
  function rowLines(row: Line[]): Line[] {
    const cells = widths.map((room, column) => flow(row[column] ?? [], room));
    return Array.from({ length: Math.max(...cells.map(({ length }) => length)) }, (_, line) =>
      joined(
        widths.map((room, column) => {
          const cell = cells[column]?.[line] ?? [];
          return fit(align[column] === "right" ? [gap(room - lineWidth(cell)), ...cell] : cell, room);
        }),
        gap(COLUMN_GAP),
      ),
    );
  }
  return [
    ...rowLines(heads),
    joined(
      widths.map((room) => rule(room)),
      gap(COLUMN_GAP),
    ),
    ...body.flatMap(rowLines),
  ];
}

function block(token: MarkdownToken, width: number): Line[] {
  const barred = (lines: Line[], bar: string): Line[] => lines.map((line) => [dim(bar), ...line]);
  switch (token.type) {
    case "heading":
      return flow(inline(childrenOf(token), { bold: true, underline: token.depth === 1 }), width);
    case "code":
      return barred(verbatim(token.text, width - 2, { colour: "cyan" }), "│ ");
    case "blockquote":
      return barred(blocks(childrenOf(token), width - 2, true), "> ");
    case "list":
      return list(token, width);
    case "table":
      return table(token, width);
    case "hr":
      return [rule(Math.min(width, 40))];
    default:
      return flow(inline([token]), width);
  }
}

function blocks(tokens: readonly MarkdownToken[], width: number, isSpaced: boolean): Line[] {
  return tokens
    .filter(({ type }) => type !== "space")
    .flatMap((token, index, all) => [
      ...(isSpaced && index > 0 && all[index - 1]?.type !== "heading" ? [[]] : []),
      ...block(token, Math.max(4, width)),
    ]);
}

export const markdownLines = (markdown: string, width: number): Line[] => blocks(parseMarkdown(markdown), width, true);
