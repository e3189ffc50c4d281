import fc from "fast-check";
import { expect, test } from "vitest";
import { REQUEST, REQUEST_LENGTH } from "../src/history/digest.js";
import { markCounted } from "../src/usage/copies.js";

/** These keys share their low bits, so they contend for the same slots. */
const key = fc.tuple(fc.nat(5), fc.constantFrom(0, 1, 2 ** 32 - 1)).map(([high, low]) => high * 2 ** 40 + low);
const copy = fc.record({ key, at: fc.nat(3), output: fc.nat(3) });

function tableOf(copies: { key: number; at: number; output: number }[]) {
  const numbers = new Float64Array(copies.length * REQUEST_LENGTH);
  for (const [index, each] of copies.entries())
    for (const field of ["key", "at", "output"] as const)
      numbers[index * REQUEST_LENGTH + REQUEST[field]] = each[field];
  return { numbers, sessions: ["one"], isCounted: new Uint8Array(copies.length) };
}

test("of a request's copies only the largest counts, and of equal ones the earliest", () => {
  const property = fc.property(fc.array(fc.array(copy)), (files) => {
    const tables = files.map(tableOf);
    markCounted(tables);
    const bestFirst = files.flat().sort((a, b) => b.output - a.output || a.at - b.at);
    expect(tables.flatMap(({ isCounted }) => [...isCounted])).toEqual(
      files.flat().map((each) => Number(bestFirst.find((other) => other.key === each.key) === each)),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
