import fc from "fast-check";

export const SEED = Number(process.env.FLEET_TEST_SEED ?? 1);
export const EFFORT = Number(process.env.FLEET_TEST_EFFORT ?? 1);

/** The same inputs on every run, unless FLEET_TEST_SEED asks for others and FLEET_TEST_EFFORT for more. */
export const runs = (count: number) => ({
  seed: SEED,
  numRuns: count * EFFORT,
});

const TELLING = [..."{}[]\",:\\/*=\0\n\r'", "\0\0", "null", "\\u", "\ufeff", "\u2028"].map((text) => Buffer.from(text));
const splice = fc.record({
  at: fc.noBias(fc.nat(9999)),
  cut: fc.constantFrom(0, 0, 1, 2, 20, Number.POSITIVE_INFINITY),
  insert: fc.oneof(fc.constantFrom(Buffer.alloc(0), ...TELLING), fc.uint8Array({ maxLength: 3 })),
});

/** Sound input with a few bytes cut, added or replaced: it gets further into a parser than noise does. */
export const damaged = (sound: fc.Arbitrary<string | Buffer>) =>
  fc.tuple(sound, fc.array(splice, { maxLength: 3 })).map(([input, splices]) =>
    splices.reduce((bytes, { at, cut, insert }) => {
      const start = at % (bytes.length + 1);
      return Buffer.concat([bytes.subarray(0, start), insert, bytes.subarray(start + cut)]);
    }, Buffer.from(input)),
  );

const ODD = ["", "__proto__", "constructor", "../x", "\0", "\ud800", -1, 0, 1e308, 0.5, true, null, [], [null], {}];
const oddValue = fc.oneof(fc.constantFrom(...ODD), fc.jsonValue({ maxDepth: 2 }));

const membersOf = (value: unknown): number =>
  value && typeof value === "object" ? Object.values(value).reduce((sum, each) => sum + 1 + membersOf(each), 0) : 0;

/** The JSON of a sound object, with some of its values, at any depth, of another kind. */
export function mistyped(sound: fc.Arbitrary<object>) {
  const changes = fc.array(fc.tuple(fc.noBias(fc.nat(999)), oddValue), { maxLength: 3 });
  return fc.tuple(sound, changes).map(([value, picks]) => {
    const odd = new Map(picks.map(([pick, replacement]) => [1 + (pick % Math.max(1, membersOf(value))), replacement]));
    let index = 0;
    return JSON.stringify(value, (_, member) => {
      const at = index++;
      return odd.has(at) ? structuredClone(odd.get(at)) : member;
    });
  });
}
