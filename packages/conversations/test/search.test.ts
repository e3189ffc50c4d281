import fc from "fast-check";
import { expect, test } from "vitest";
import { fold, passageOf } from "../src/history/fold.js";
import { filterOf, mayHave } from "../src/history/text-filter.js";

const RUNS = { seed: 1, numRuns: 300 };

test("a text's filter lets every part of that text through", () => {
  const holds = (text: Uint8Array, start: number, length: number) => {
    expect(mayHave(filterOf(text), text.subarray(start % text.length).subarray(0, length))).toBe(true);
  };
  fc.assert(
    fc.property(fc.uint8Array({ minLength: 1, maxLength: 5000, size: "max" }), fc.nat(), fc.nat(20), holds),
    RUNS,
  );
});

test("a text's filter rules out words that it lacks", () => {
  const filter = filterOf(Buffer.from("the cart order fails when a retry times out\n".repeat(100)));
  expect(["retry", "qz", "ölgemälde", "refresh"].filter((word) => mayHave(filter, Buffer.from(word)))).toEqual([
    "retry",
  ]);
});

test("a passage has the words as they were written, however folding has changed the length before them", () => {
  const around = fc.string({
    unit: fc.constantFrom("a", " ", "\n\n\n", "ß", "ﬃ", "o\u0308", "注"),
    maxLength: 300,
    size: "max",
  });
  const holds = (before: string, after: string) => {
    expect(passageOf(`${before}Große  Tür${after}`, fold("GROSSE TÜR"))?.matchWords).toBe("Große Tür");
  };
  fc.assert(fc.property(around, around, holds), RUNS);
});
