import { printable } from "@fleet/protocol";
import { headOf, type Line, type Style, sliceOf, span, textOf } from "./line.js";

/** Breaks one line to the width, after a space where there is one. No character is dropped. */
export function wrapLine(text: string, width: number): string[] {
  const pieces: string[] = [];
  for (let rest = text; rest.length > 0; ) {
    const head = headOf(rest, width) || ([...rest.slice(0, 2)][0] as string);
    const afterSpace = head.length < rest.length ? head.lastIndexOf(" ") + 1 : 0;
    const piece = afterSpace > head.length / 2 ? head.slice(0, afterSpace) : head;
    pieces.push(piece);
    rest = rest.slice(piece.length);
  }
  return pieces.length > 0 ? pieces : [""];
}

/** Prose as lines, each behind an indent. */
export function paragraph(text: string, width: number, indent = 2, style?: Style): Line[] {
  const lines = text
    .trim()
    .replace(/\n\s*\n/g, "\n")
    .split("\n");
  return lines
    .flatMap((line) => wrapLine(span(line).text, width - indent))
    .map((piece) => [span(" ".repeat(indent) + piece, style)]);
}

/** Breaks a line of several styles to the width. */
export function wrapSpans(line: Line, width: number): Line[] {
  let offset = 0;
  return wrapLine(textOf(line), Math.max(1, width)).map((piece) => {
    offset += piece.length;
    return sliceOf(line, offset - piece.length, offset);
  });
}

/** Text with its own line breaks and indents, such as code or a program's output. */
export const verbatim = (text: string, width: number, style?: Style): Line[] =>
  printable(text)
    .replace(/\n+$/, "")
    .replaceAll("\t", "    ")
    .split("\n")
    .flatMap((line) => wrapSpans([span(line, style)], width));
