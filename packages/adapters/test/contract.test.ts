import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { builtInAdapters } from "../src/built-in.js";
import { defineAdapter } from "../src/index.js";
import { contract } from "../src/testing.js";
import { PLACE, recordedInputs, recordingNames } from "./recordings.js";

describe.each(builtInAdapters)("$name", (adapter) => {
  const inputs = recordingNames(adapter).flatMap((name) => recordedInputs(adapter, name));
  const events = inputs.flatMap((input) => adapter.normalize(input) ?? []);
  const toolNames = [...new Set(events.flatMap((event) => event.tool_name ?? []))];

  for (const { name, run } of contract(adapter, inputs)) test(name, () => expect(run).not.toThrow());

  test("loses no event to a random value either", () => {
    fc.assert(
      fc.property(fc.constantFrom(...inputs), fc.nat(), fc.jsonValue(), (input, index, value) => {
        const keys = Object.keys(input.payload).filter((key) => !/^(session|conversation)_?id$/i.test(key));
        const payload = { ...input.payload, [keys[index % keys.length]]: value };
        expect(adapter.normalize({ ...input, payload })).toBeDefined();
      }),
      { numRuns: 300 },
    );
  });

  test("summarises and describes random calls too", () => {
    const words = fc.oneof(fc.string({ unit: "binary" }), fc.constant(`a\n\x1b[2J\u202e${"b".repeat(5000)}`));
    const key = fc.constantFrom("command", "file_path", "path", "plan", "message", "summary", "questions", "content");
    const input = fc.oneof(fc.jsonValue(), words, fc.dictionary(key, fc.oneof(words, fc.jsonValue())));
    fc.assert(
      fc.property(fc.constantFrom(...toolNames, "constructor"), input, (name, input) => {
        expect(adapter.summarize(name, input)).toMatch(/^[^\p{Cc}\p{Bidi_Control}]{0,200}$/u);
        adapter.describe?.(name, input);
      }),
      { numRuns: 300 },
    );
  });

  test("passes on the variable that moves its folder, and can tell its process", () => {
    const moved = { ...PLACE, env: Object.fromEntries((adapter.variables ?? []).map((name) => [name, "/moved"])) };
    if (adapter.variables) expect(adapter.folder(moved)).toMatch(/^\/moved(\/|$)/);
    expect(adapter.processRole([adapter.program])).toBe("agent");
  });
});

const ARGUMENTS = [
  [],
  ["-p", "hi"],
  ["--print"],
  ["--prompt=hi"],
  ["exec"],
  ["e"],
  ["review"],
  ["run"],
  ["--", "-p", "exec"],
];

test.each(builtInAdapters.filter(({ launch }) => launch))(
  "$name is headless to launch when it is so as a process",
  (adapter) => {
    for (const args of ARGUMENTS)
      expect(adapter.processRole([adapter.program, ...args]), args.join(" ")).toBe(
        adapter.launch.isHeadless(args) ? "headless" : "agent",
      );
  },
);

describe("defineAdapter", () => {
  test.each([{ name: "done" }, { name: "a b" }, { apiVersion: 2 }, { variables: ["$(x)"] }, { normalize: 1 }])(
    "refuses %j, and names the field",
    (fault) => {
      expect(() => defineAdapter({ ...builtInAdapters[0], ...fault })).toThrow(Object.keys(fault)[0]);
    },
  );
});

describe("the contract", () => {
  const [adapter] = builtInAdapters;
  const inputs = recordedInputs(adapter, recordingNames(adapter)[0]);
  const giving = (fields) => ({ normalize: () => [{ event: "Stop", session_id: "1", cwd: "/", ...fields }] });

  test.each([
    ["relies on", { folder: () => "relative" }],
    ["claims", { recognizes: () => false }],
    ["known events", giving({ event: "Finished" })],
    ["would drop", giving({ model: 7 })],
    ["unusable", giving({})],
    ["passes over", giving({})],
    ["loses no event", { normalize: (input) => (input.payload.cwd ? adapter.normalize(input) : undefined) }],
    ["summarises", { summarize: (_, input) => String(input) }],
    ["a sample of each", { hooks: { ...adapter.hooks, events: [{ name: "Unseen" }] } }],
    ["a role", { ...giving({}), hooks: { ...adapter.hooks, events: [{ name: inputs[0].event }] } }],
    ["no secret", { variables: ["MY_KEY"] }],
    ["own process", { processRole: () => "agent" }],
  ])("catches a breach of '%s'", (words, flaw) => {
    const { run } = contract({ ...adapter, ...flaw }, inputs).find(({ name }) => name.includes(words));
    expect(run).toThrow(expect.objectContaining({ name: "AssertionError" }));
  });
});

test.each([
  ...["attach", "logs", "ultrareview", "gateway"].map((word) => ["claude", word]),
  ...["agents", "remote-control", "exec-server"].map((word) => ["codex", word]),
  ["copilot", "workflow"],
  ["grok", "cursor-worker"],
])("%s %s is no session", (tool, word) => {
  expect(builtInAdapters.find(({ name }) => name === tool).processRole([tool, word])).toBeUndefined();
});

test.each(builtInAdapters)("the hook client of $name is not that agent", ({ name, processRole }) => {
  expect(
    processRole?.(["node", `/home/user/.config/claude-code-fleet/hooks/clients/${name}.cjs`, "hold"]),
  ).toBeUndefined();
});
