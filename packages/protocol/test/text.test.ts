import fc from "fast-check";
import { expect, test } from "vitest";
import { LIMITS, oneLine, printable } from "../src/index.js";
import { parseJson } from "../src/json.js";
import { clip } from "../src/text.js";

const nested = (depth: number) => "[".repeat(depth) + "]".repeat(depth);

test("parseJson keeps to the nesting limit, and doesn't count brackets in strings", () => {
  expect(parseJson(nested(LIMITS.nesting)).ok).toBe(true);
  expect(parseJson(nested(LIMITS.nesting + 1))).toEqual({ ok: false, fault: "too_deep" });
  expect(parseJson(JSON.stringify(["\\", `"${nested(100)}`])).ok).toBe(true);
});

test("parseJson agrees with JSON.parse, with or without a byte-order mark", () => {
  fc.assert(
    fc.property(fc.json({ maxDepth: 8 }), fc.constantFrom("", "\ufeff"), (json, mark) => {
      expect(parseJson(mark + json)).toEqual({ ok: true, value: JSON.parse(json) });
    }),
  );
});

test.each(["", "{", '{"a":1,}', "{}{}"])("parseJson finds %j malformed", (text) => {
  expect(parseJson(text)).toEqual({ ok: false, fault: "malformed" });
});

test("clip keeps to the length, and never splits a character", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary" }), fc.integer({ min: 1, max: 12 }), (text, max) => {
      const short = clip(text, max);
      expect(short.length).toBeLessThanOrEqual(max);
      expect(short.isWellFormed() && text.startsWith(short.replace(/…$/, ""))).toBe(true);
    }),
  );
});

test("printable and oneLine leave nothing for a terminal to act on", () => {
  const text = " \x1b[31mred\x1b[0m\x1b]52;c;eA==\x07\u202e\x9b\r\n\t日本語 ";
  expect(printable(text)).toBe(" red\n\t日本語 ");
  expect(oneLine(text)).toBe("red 日本語");
});
