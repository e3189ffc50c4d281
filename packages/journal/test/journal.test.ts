import {
  appendFileSync,
  linkSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  truncateSync,
  utimesSync,
} from "node:fs";
import { basename, join } from "node:path";
import { builtInAdapters } from "@fleet/adapters/built-in";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { claudeInput, collect, filesHolding, inboxFiles, journal } from "../../../tests/support/hooks.js";
import { inboxHome } from "../../hook-client/test/inbox-home.js";
import { openCollector } from "../src/collector.js";
import { listSegments, readJournal } from "../src/journal/segments.js";

const DAY = 86_400_000;
const prompt = (text: string) => claudeInput("UserPromptSubmit", { prompt: text });
const numbered = (entries) => entries.map((entry) => `${entry.seq} ${entry.prompt ?? entry.event}`);

function journalHome() {
  const home = inboxHome();
  const lastSegment = () => join(home.paths.journal, listSegments(home.paths).at(-1) ?? "");
  return {
    ...home,
    lastSegment,
    add: (text: string) => home.put(prompt(text)) && collect(home.scratch),
    backdate(days: number, segment = lastSegment()) {
      const time = new Date(Date.now() - days * DAY);
      utimesSync(segment, time, time);
    },
    /** Returns a function that puts a source back as it was, as if its collector had died before deleting it. */
    keep(source: string) {
      const kept = join(home.scratch.root, basename(source));
      linkSync(source, kept);
      return () => renameSync(kept, source);
    },
  };
}

test("a batch goes in by time, and seq rises from one collector to the next", () => {
  const { scratch, put, add } = journalHome();
  put(prompt("second"), { at: 2000 });
  put(prompt("first"), { at: 1000 });
  expect(collect(scratch)).toMatchObject([{ timestamp: 1000 }, { timestamp: 2000 }]);
  expect(numbered(add("third"))).toEqual(["1 first", "2 second", "3 third"]);
  expect(inboxFiles(scratch)).toEqual([]);
});

test("seq goes on from a given minimum, and a reader from a position", () => {
  const { paths, put, add } = journalHome();
  put(prompt("a"));
  const collector = openCollector({ paths, adapters: builtInAdapters, minimumSeq: 40, onEntries() {} });
  collector.collect();
  add("b");
  expect(numbered([...readJournal(paths, collector.journal.position())])).toEqual(["42 b"]);
});

describe("after a crash", () => {
  test("a torn line is ended and passed over", () => {
    const { add, lastSegment } = journalHome();
    add("a");
    appendFileSync(lastSegment(), '{"v":1,"seq":2,"event":"St');
    expect(numbered(add("b"))).toEqual(["1 a", "2 b"]);
  });

  test("sources that were appended but not deleted are neither doubled nor announced", () => {
    const { scratch, paths, put, keep } = journalHome();
    const restores = ["a", "b"].map((text) => keep(put(prompt(text))));
    collect(scratch);
    for (const restore of restores) restore();
    put(prompt("c"));
    const announced = [];
    openCollector({ paths, adapters: builtInAdapters, onEntries: (entries) => announced.push(...entries) }).collect();
    expect(numbered(announced)).toEqual(["3 c"]);
    expect([numbered(journal(scratch)), inboxFiles(scratch)]).toEqual([["1 a", "2 b", "3 c"], []]);
  });

  test.each([0, 0.25, 0.5, 0.75, 0.999])("an input of two events, cut at %d of its append, is there once", (part) => {
    const { scratch, put, keep, lastSegment } = journalHome();
    const restore = keep(put('{"sessionId":"s","toolName":"ask_user"}', { tool: "copilot", event: "preToolUse" }));
    collect(scratch);
    restore();
    truncateSync(lastSegment(), Math.floor(statSync(lastSegment()).size * part));
    expect(numbered(collect(scratch))).toEqual(["1 PreToolUse", "2 Request"]);
  });

  test("a backlog of many batches is neither lost nor doubled", () => {
    const { scratch, paths, put, keep } = journalHome();
    const restores = Array.from({ length: 400 }, (_, index) => keep(put(prompt(String(index).padEnd(2000)))));
    let batches = 0;
    function dieInFifthBatch(entries) {
      if (++batches < 5) return;
      for (const { seq } of entries) restores[seq - 1]();
      throw new Error("died");
    }
    expect(() => openCollector({ paths, adapters: builtInAdapters, onEntries: dieInFifthBatch }).collect()).toThrow(
      "died",
    );
    expect(collect(scratch).map((entry) => [entry.seq, Number(entry.prompt)])).toEqual(
      restores.map((_, i) => [i + 1, i]),
    );
  });
});

test("sources stay when the journal can't be written", () => {
  const { scratch, paths, put } = journalHome();
  put(prompt("a"));
  rmSync(paths.journal, { recursive: true });
  expect(() => collect(scratch)).toThrow("ENOENT");
  mkdirSync(paths.journal);
  expect(numbered(collect(scratch))).toEqual(["1 a"]);
});

describe("segments", () => {
  test("a new one starts each day, and at 8 MB", () => {
    const { paths, add, backdate, lastSegment } = journalHome();
    add("a");
    backdate(1);
    add("b");
    appendFileSync(
      lastSegment(),
      `${" ".repeat(8 * 1024 * 1024)}\n${readFileSync(lastSegment(), "utf8").replace('"seq":2', '"seq":3')}`,
    );
    expect(numbered(add("c"))).toEqual(["1 a", "2 b", "3 b", "4 c"]);
    expect(listSegments(paths)).toEqual(["000000000001.jsonl", "000000000002.jsonl", "000000000004.jsonl"]);
  });

  test("are kept for 30 days, and not removed by a clock that is far ahead for a moment", () => {
    const { paths, add, backdate, lastSegment } = journalHome();
    add("a");
    backdate(31);
    expect(numbered(add("b"))).toEqual(["1 a", "2 b"]);
    const yesterday = new Date(Date.now() - DAY);
    utimesSync(join(paths.journal, listSegments(paths)[0]), 0, new Date(Date.now() - 32 * DAY));
    utimesSync(lastSegment(), yesterday, yesterday);
    expect(numbered(add("c"))).toEqual(["2 b", "3 c"]);
    expect(numbered([...readJournal(paths, { changedSince: Date.now() - DAY / 2 })])).toEqual(["3 c"]);

    vi.useFakeTimers({ now: Date.now() + 400 * DAY, toFake: ["Date"] });
    onTestFinished(() => void vi.useRealTimers());
    add("d");
    utimesSync(lastSegment(), new Date(), new Date());
    vi.useRealTimers();
    expect(numbered(add("e"))).toEqual(["2 b", "3 c", "4 d", "5 e"]);
  });
});

describe("what is kept", () => {
  const long = "x".repeat(100_000);

  test("tool input is cut short, and tool output is left out", () => {
    const { scratch, put, lastSegment } = journalHome();
    const tool_input = { file_path: "/projects/shop/a.ts", content: long, edits: [long] };
    put(claudeInput("PostToolUse", { tool_name: "Write", tool_input, tool_response: "OUTPUT" }));
    put(claudeInput("PostToolUseFailure", { tool_name: "Bash", error: "OUTPUT" }));
    put(claudeInput("PostToolBatch", { tool_calls: [{ tool_response: "OUTPUT" }] }));
    put(claudeInput("PostToolUse", { tool_name: "Bash", tool_response: "OUTPUT" }), { tool: "codex" });
    put('{"sessionId":"s","toolResult":{"textResultForLlm":"OUTPUT"}}', { tool: "copilot", event: "postToolUse" });
    const entries = collect(scratch);
    expect(entries).toHaveLength(5);
    expect(entries[0]).toMatchObject({ summary: "Write a.ts", tool_input: { content: `${"x".repeat(399)}…` } });
    expect(statSync(lastSegment()).size).toBeLessThan(3000);
    expect(filesHolding(scratch.home, "OUTPUT")).toEqual([]);
  });

  test("a request says when it is not whole, and a last message is at most 500 characters", () => {
    const { scratch, put } = journalHome();
    const hidden = `echo ${"a".repeat(1000)}\nrm -r build`;
    for (const command of [hidden, long])
      put(claudeInput("PermissionRequest", { tool_name: "Bash", tool_input: { command } }));
    put(claudeInput("Stop", { last_assistant_message: long }));
    const [whole, cut, stop] = collect(scratch);
    expect([whole.detail, cut.detail]).toMatchObject([{ command: hidden, cut: null }, { cut: true }]);
    expect(stop.last_assistant_message).toHaveLength(500);
  });
});
