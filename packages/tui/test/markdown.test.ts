import fc from "fast-check";
import { expect, test } from "vitest";
import { lineWidth, textOf } from "../src/text/line.js";
import { markdownLines } from "../src/text/markdown.js";

const drawn = (markdown: string, width = 30) => markdownLines(markdown, width).map((line) => textOf(line).trimEnd());
const TABLE = "| File | Lines | Note |\n|---|--:|---|\n| 日本.ts | 7 | kept as it was before |";

test.each([
  ["## Title\ntext with **bold** \\*\nnext", ["Title", "text with bold *", "next"]],
  [
    "9. one that is long enough to be wrapped\n10. two\n    - [x] inner",
    [" 9. one that is long enough", "    to be wrapped", "10. two", "    • [x] inner"],
  ],
  ["```ts\n\tif (a) **b**\n```\n> quoted", ["│     if (a) **b**", "", "> quoted"]],
  ["[safe](http://e.example) <b>x</b>", ["safe (http://e.example)", "<b>x</b>"]],
  [
    TABLE,
    [
      "File     Lines  Note",
      "───────  ─────  ──────────────",
      "日本.ts      7  kept as it",
      "                was before",
    ],
  ],
])("%j", (markdown, lines) => expect(drawn(markdown)).toEqual(lines));

test("a table that can't fit becomes a list", () =>
  expect(drawn(TABLE, 16)).toEqual(["File: 日本.ts", "Lines: 7", "Note: kept as", "it was before"]));

test("any text fits the width, keeps its words and has no control character", () => {
  const pieces = [
    "word ",
    "\n",
    "\n\n",
    "# ",
    "- ",
    "1. ",
    "> ",
    "**",
    "_",
    "`",
    "```",
    "|",
    "|---|",
    "[",
    "](x)",
    "<b>",
    "\t",
    "日本語",
    "\x1b[2J",
    "\x9b",
    "\u202e",
  ];
  const markdown = fc
    .array(fc.constantFrom(...pieces), { maxLength: 25, size: "max" })
    .map((parts) => `${parts.join("")}\n\nend`);
  fc.assert(
    fc.property(markdown, (text) => {
      const lines = markdownLines(text, 38);
      expect(Math.max(...lines.map(lineWidth))).toBeLessThanOrEqual(38);
      expect(lines.map(textOf).join("")).toMatch(/^[^\p{Cc}\p{Bidi_Control}]*end$/u);
    }),
    { seed: 1, numRuns: 1000 },
  );
});
