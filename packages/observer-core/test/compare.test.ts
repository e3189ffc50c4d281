import fc from "fast-check";
import { expect, test } from "vitest";
import { compare } from "../src/effects/compare.js";

const lines = fc.array(fc.constantFrom("a", "b", "c", "", "-d", "+e"), { maxLength: 30 });
const textOf = (each: string[]) => each.map((line) => `${line}\n`).join("");

test.each([
  ["the shortest diff", 10_000],
  ["the diff that is made when time is up", -1],
])("%s leads from one text to the other, with true numbers", (_, timeout) => {
  const leadsThere = (before: string[], after: string[]) => {
    const { hunks, added, removed } = compare({ before: textOf(before), after: textOf(after) }, timeout);
    const side = (hunk, other: string) => hunk.lines.filter(([sign]) => sign !== other).map((line) => line.slice(1));
    const patched = [...before];
    for (const hunk of hunks) {
      const [old, fresh] = [side(hunk, "+"), side(hunk, "-")];
      expect(before.slice(hunk.oldStart - 1).slice(0, old.length)).toEqual(old);
      patched.splice(hunk.newStart - 1, old.length, ...fresh);
    }
    expect(patched).toEqual(after);
    expect(added - removed).toBe(after.length - before.length);
  };
  fc.assert(fc.property(lines, lines, leadsThere), { seed: 1, numRuns: 300 });
});
