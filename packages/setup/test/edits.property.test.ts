import { builtInAdapters } from "@fleet/adapters/built-in";
import fc from "fast-check";
import { parse } from "jsonc-parser";
import { expect, test } from "vitest";
import { UNKNOWN_ORIGIN, withHooks, withoutHooks } from "../src/hooks/edit.js";
import { checkHookFile, findHandlers } from "../src/hooks/handlers.js";
import { maskedDiff } from "../src/settings/diff.js";
import { remove } from "../src/settings/edits.js";

const RUNS = { seed: 20_261_225, numRuns: 80 };
const SPACES = ["", "", " ", "\n", "\n  ", "\r\n\t", "\n\n    "];
const COMMENTS = [" // a, ] note\n", "/* }, note */", "\n  // note\r\n  "];

const value = fc.jsonValue({ maxDepth: 2 });
const handler = fc.record({ type: fc.constant("command"), command: fc.string({ unit: "grapheme", maxLength: 6 }) });
const item = fc.oneof(handler, fc.record({ hooks: fc.array(handler, { maxLength: 2 }) }), value);
const event = fc.constantFrom("Stop", "PreToolUse", "agentStop", "Other");
const settings = fc.record(
  { a: value, hooks: fc.dictionary(event, fc.array(item, { maxLength: 3 })), z: value },
  { requiredKeys: [] },
);
const gaps = fc
  .constantFrom(SPACES, [...SPACES, ...COMMENTS])
  .chain((choices) => fc.array(fc.constantFrom(...choices), { minLength: 1, maxLength: 12 }));
const owner = fc.constantFrom(...builtInAdapters.filter(({ hooks }) => hooks?.entry)).map((agent) => ({
  agent: { ...agent, hooks: { ...agent.hooks, comments: true } },
  script: "/it's $a home/hooks/hook",
  home: "/home",
}));

/** JSON with the gaps, in turn, between its tokens. */
function layOut(data, between) {
  const pieces = JSON.stringify(data).match(/"(?:[^"\\]|\\.)*"|[^"[\]{},:]+|./g);
  return [...pieces, ""].map((piece, index) => between[index % between.length] + piece).join("");
}

const notes = (text) => text.split("note").length;

test("install adds one hook an event, twice changes nothing, and remove gives back the bytes", () => {
  const property = fc.property(settings, gaps, owner, (data, between, owner) => {
    const before = layOut(data, between);
    const { text, origin } = withHooks(before, owner, "999.0.0", UNKNOWN_ORIGIN);
    checkHookFile({ path: "file", target: "file", mark: "", text }, owner.agent);
    const events = findHandlers(text, owner).map(({ event }) => event);
    expect(events.sort()).toEqual(owner.agent.hooks.events.map(({ name }) => name).sort());
    expect(withHooks(text, owner, "999.0.0", origin)).toMatchObject({ text, origin });
    expect(maskedDiff(before, text, () => false)).not.toContain("note");
    expect(withoutHooks(text, owner, origin).text).toBe(before);
  });
  fc.assert(property, RUNS);
});

test("remove keeps the data and the comments of a file that was laid out anew in between", () => {
  const property = fc.property(settings, gaps, owner, (data, between, owner) => {
    const before = JSON.stringify(data);
    const { text, origin } = withHooks(before, owner, "999.0.0", UNKNOWN_ORIGIN);
    const edited = `/* note */${layOut(JSON.parse(text), between)}`;
    const after = withoutHooks(edited, owner, origin).text;
    expect(parse(after)).toEqual(parse(before));
    expect(after).toContain("/* note */");
  });
  fc.assert(property, { ...RUNS, numRuns: 30 });
});

test("removing any item of an array keeps the others and every comment", () => {
  const property = fc.property(fc.array(fc.nat(), { minLength: 1 }), fc.nat(), gaps, (items, pick, between) => {
    const before = layOut(items, between);
    const after = remove(before, [pick % items.length]);
    expect(parse(after)).toEqual(items.toSpliced(pick % items.length, 1));
    expect(notes(after)).toBe(notes(before));
  });
  fc.assert(property, RUNS);
});

test.each(["// only a comment", "/* a */\n\n"])("a file that holds only %j comes back", (before) => {
  const [owned] = fc.sample(owner, { ...RUNS, numRuns: 1 });
  const { text, origin } = withHooks(before, owned, null, UNKNOWN_ORIGIN);
  expect(parse(text)[owned.agent.hooks.key ?? "hooks"]).toBeDefined();
  expect(withoutHooks(text, owned, origin).text).toBe(before);
});
