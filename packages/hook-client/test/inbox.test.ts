import { appendFileSync, mkdirSync, readdirSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { builtInAdapters } from "@fleet/adapters/built-in";
import { INBOX_SLOTS, openCollector, readSkipped } from "@fleet/journal";
import { LIMITS } from "@fleet/protocol";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { claudeInput, collect, inboxFiles } from "../../../tests/support/hooks.js";
import { testHome } from "../../../tests/support/test-home.js";
import { listInbox, readInboxFile } from "../../journal/src/inbox/files.js";
import { formatInboxFile, parseInboxFile } from "../../journal/src/inbox/format.js";
import { fleetPaths, report } from "../src/index.js";
import { inboxHome } from "./inbox-home.js";

describe("the header", () => {
  const value = fc.string({ unit: "binary", minLength: 1 }).filter((text) => !text.includes("\0"));
  const pid = fc.option(fc.integer({ min: 1, max: 4_194_304 }));
  const header = fc.record({
    tool: value,
    event: fc.option(value, { nil: undefined }),
    ppid: pid,
    pid,
    env: fc.dictionary(fc.stringMatching(/^[A-Z][A-Z0-9_]*$/), value),
  });
  const bytes = fc.uint8Array().map((array) => Buffer.from(array));

  test("gives back any values, and any input", () => {
    fc.assert(
      fc.property(header, bytes, (header, input) => {
        expect(parseInboxFile(formatInboxFile(header, input))).toEqual({ header, input });
      }),
    );
  });

  test("is not read until it is whole", () => {
    fc.assert(
      fc.property(header, fc.nat(), (header, cut) => {
        const whole = formatInboxFile(header, "");
        expect(parseInboxFile(whole.subarray(0, cut % whole.length))).toBeUndefined();
      }),
    );
  });

  test("is not found in a file of another kind", () => {
    fc.assert(fc.property(bytes, (noise) => void expect(parseInboxFile(noise)).toBeUndefined()));
  });

  test.each(["0", "-1", "1e3", "99999999999", "x"])("takes %s for no pid", (ppid) => {
    expect(parseInboxFile(Buffer.from(`fleet-inbox-1\0ppid=${ppid}\0\0`))?.header.ppid).toBeNull();
  });
});

describe("reading", () => {
  test("files of one clock tick go by their slots, around the ring", () => {
    const { paths } = inboxHome();
    const times = [
      [9, 1],
      [INBOX_SLOTS - 2, 2],
      [1, 2],
      [10, 2],
      [3, 3],
    ];
    for (const [slot, time] of times) {
      writeFileSync(join(paths.inbox, String(slot)), "");
      utimesSync(join(paths.inbox, String(slot)), time, time);
    }
    expect(listInbox(paths).map((file) => file.path)).toEqual(times.map(([slot]) => join(paths.inbox, String(slot))));
  });

  test("cut input waits for a live writer, and is counted once that has gone", () => {
    const { scratch, paths, put } = inboxHome();
    const at = Date.now() - 5000;
    put('{"session_id":', { pid: process.pid, at });
    put('{"session_id":', { pid: 999_999_999, at });
    put("", { pid: process.pid, at: 1000 });
    expect(collect(scratch)).toEqual([]);
    expect([inboxFiles(scratch), readSkipped(paths)]).toEqual([["1"], { malformed: 2 }]);
  });

  test("input that is finished after the inbox was listed is not given up", () => {
    const { scratch, paths, put } = inboxHome();
    const input = claudeInput("Stop");
    const path = put(input.slice(0, 10), { pid: 999_999_999, at: Date.now() - 5000 });
    const [listed] = listInbox(paths);
    appendFileSync(path, input.slice(10));
    expect(readInboxFile(listed)).toEqual({ status: "incomplete" });
    expect(collect(scratch)).toMatchObject([{ event: "Stop" }]);
  });

  test("an unknown tool, a throwing adapter and a stray folder don't block the rest", () => {
    const { scratch, paths, put } = inboxHome();
    const broken = { ...builtInAdapters[0], name: "broken", normalize: () => JSON.parse("") };
    mkdirSync(join(paths.inbox, "folder"));
    for (const tool of ["unheard-of", "broken", "claude"]) put(claudeInput("Stop"), { tool });
    openCollector({ paths, adapters: [broken, ...builtInAdapters], onEntries() {} }).collect();
    expect(collect(scratch)).toMatchObject([{ tool: "claude" }]);
    expect(readSkipped(paths)).toEqual({ unknown_tool: 1, unusable: 1 });
  });

  test("a process that started after the event is not its agent", () => {
    const { scratch, put } = inboxHome();
    put(claudeInput("Stop"), { ppid: process.pid, at: Date.now() - process.uptime() * 1000 - 60_000 });
    expect(collect(scratch)).toMatchObject([{ process: { pid: process.pid, start: "gone" } }]);
  });

  test("Copilot's last message is the one that its transcript held when the turn ended", () => {
    const { scratch, put } = inboxHome();
    const at = Date.now() - 10_000;
    const said = (content: string, time: number) =>
      JSON.stringify({ type: "assistant.message", timestamp: new Date(time).toISOString(), data: { content } });
    const lines = [said("Looking.", at - 900), said("All done.", at - 50), said("Next turn.", at + 5000), '{"type'];
    scratch.write(".copilot/session-state/s1/events.jsonl", lines.join("\n"));
    put('{"sessionId":"s1"}', { tool: "copilot", event: "agentStop", at });
    expect(collect(scratch)).toMatchObject([{ event: "Stop", last_assistant_message: "All done." }]);
  });
});

describe("report", () => {
  const event = { event: "Stop", tool: "my-script", session_id: "s1" };

  test("stores an event in a new home, without the fields that only fleet may set", () => {
    const scratch = testHome();
    const claimed = { process: { pid: process.pid, start: "1" }, env: { TMUX_PANE: "%1" }, via: "hook" };
    expect(report({ ...event, ...claimed, cwd: "/projects/shop" }, fleetPaths(scratch.env))).toBe(true);
    expect(collect(scratch)).toMatchObject([{ ...event, project: "shop", process: null, env: null, via: "socket" }]);
  });

  test("keeps a long burst whole and in order, and leaves the hooks their slots", () => {
    const { scratch, paths } = inboxHome();
    const messages = Array.from({ length: 600 }, (_, index) => String(index));
    for (const message of messages) report({ ...event, message }, paths);
    expect(readdirSync(paths.inbox).filter((slot) => Number(slot) < INBOX_SLOTS)).toEqual([]);
    expect(collect(scratch).map((entry) => entry.message)).toEqual(messages);
  });

  test("loses nothing to a collector that keeps pace", () => {
    const { scratch, paths } = inboxHome();
    const collector = openCollector({ paths, adapters: builtInAdapters, onEntries() {} });
    for (let count = 0; count < 100; count++) {
      report(event, paths);
      collector.collect();
    }
    expect(collect(scratch)).toHaveLength(100);
  });

  test("returns false, and never throws, when it can't store the event", () => {
    const { paths } = inboxHome();
    expect(report(event, fleetPaths(testHome({ files: { ".config": "a file" } }).env))).toBe(false);
    expect(report({ ...event, tool_input: { count: 1n } }, paths)).toBe(false);
    expect(report({ ...event, message: "x".repeat(LIMITS.hookInputBytes) }, paths)).toBe(false);
  });
});
