import { RequestDetail } from "@fleet/protocol";
import fc from "fast-check";
import stringWidth from "string-width";
import { expect, test } from "vitest";
import { cut, headOf, lineWidth, span, textWidth } from "../src/text/line.js";
import { requestLines } from "../src/text/request.js";
import { wrapLine } from "../src/text/wrap.js";

const RUNS = { seed: 1, numRuns: 300 };
const words = fc.string({ unit: fc.constantFrom(..."ab -/é支🛠"), maxLength: 200, size: "max" });
const widths = fc.integer({ min: 20, max: 120 });
const textOf = (lines) => lines.map((line) => line.map(({ text }) => text).join(""));

test("wrapping loses no character, and neither it nor cutting passes the width", () => {
  const holds = (text: string, width: number) => {
    const pieces = wrapLine(text, width);
    expect(pieces.join("")).toBe(text);
    expect(Math.max(...pieces.map(textWidth), lineWidth(cut([span(text)], width)))).toBeLessThanOrEqual(width);
  };
  fc.assert(fc.property(words, widths, holds), RUNS);
});

test("each character is as wide as string-width says, and is cut off whole", () => {
  const wrong: string[] = [];
  for (let code = 0x20; code <= 0xffff; code++) {
    const text = `a${String.fromCharCode(code).repeat(2)}`;
    const width = stringWidth(text);
    const [whole, less] = [headOf(text, width), headOf(text, width - 1)];
    if (textWidth(text) !== width || whole !== text || stringWidth(less) >= width) wrong.push(code.toString(16));
  }
  expect(wrong).toEqual([]);
});

test("a request fits any width, so that no part of its path or diff is cut off the screen", () => {
  const fits = (path: string, line: string, width: number) => {
    const place = { path: `/${path}`, target: `/x/${path}`, isOutside: true };
    const hunks = [{ oldStart: 99, newStart: 99, lines: [`-${line}`, `+${line}`] }];
    const file = { ...place, verb: "edits", moveTo: place, hunks, added: 1, removed: 1, problem: null, text: null };
    const lines = requestLines(
      { kind: "permission", detail: null, effect: { folder: place, files: [file] } },
      "/shop",
      width,
    );
    expect(Math.max(...lines.map(lineWidth))).toBeLessThanOrEqual(width);
  };
  fc.assert(fc.property(words, words, widths, fits), RUNS);
});

test("a path can't start a line of its own or send the terminal a command", () => {
  const detail = RequestDetail.parse({ path: "a\n  edits b\x1b[2J", diff: "+x" });
  expect(textOf(requestLines({ kind: "permission", detail }, "/shop", 200)).slice(0, 2)).toEqual([
    "  edits a↵",
    expect.stringContaining("edits b⟨U+001B⟩[2J"),
  ]);
});
