import { utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { builtInAdapters as adapters } from "@fleet/adapters/built-in";
import { fleetPaths } from "@fleet/hook-client";
import { formatInboxFile, listInbox, openCollector, readJournal } from "@fleet/journal";
import { parseEvent, SessionDetail } from "@fleet/protocol";
import { parseJson } from "@fleet/protocol/internal";
import { ensureHome } from "@fleet/system";
import fc from "fast-check";
import { expect, test } from "vitest";
import { damaged, mistyped, runs } from "../../../tests/support/fuzz.js";
import { testHome } from "../../../tests/support/test-home.js";
import { hookedInputs, recordingNames } from "../../adapters/test/recordings.js";
import { takeReports } from "../src/sockets/reports.js";
import { SessionStore } from "../src/store/session-store.js";

const recorded = adapters
  .filter(({ untested }) => !untested)
  .flatMap((adapter) =>
    recordingNames(adapter).flatMap((name) => hookedInputs(adapter, name).map((input) => ({ adapter, input }))),
  );
const events = recorded.flatMap(({ adapter, input }) =>
  (adapter.normalize(input) ?? []).map((event) => parseEvent({ ...event, tool: adapter.name, session_id: "s1" })),
);
const pick = <T>(items: T[]) => fc.noBias(fc.nat(items.length - 1)).map((index) => items[index]);
const SOUND = '{"event":"Stop","hook_event_name":"Stop","session_id":"sound"}';

/** Whatever got in is stored as it was folded, and gives rows that fit their schema. */
function collecting() {
  const paths = fleetPaths(testHome().env);
  ensureHome(paths);
  const store = new SessionStore();
  let position = {};
  const collector = openCollector({ paths, adapters, onEntries: (entries) => fold(entries) });
  function fold(entries) {
    expect([...readJournal(paths, position)].map(({ seq }) => seq)).toEqual(entries.map(({ seq }) => seq));
    position = collector.journal.position();
    for (const { after } of entries.flatMap((entry) => store.apply(entry))) {
      SessionDetail.parse(JSON.parse(JSON.stringify(store.detail(after))));
    }
  }
  return { paths, collector, fold };
}

test("socket lines: each is a report or is counted, wherever the chunks end, and the next one is unharmed", () => {
  const { collector, fold } = collecting();
  const line = fc.oneof(damaged(pick(events).map((event) => JSON.stringify(event))), mistyped(pick(events)));
  const property = fc.property(fc.array(line), fc.integer({ min: 1, max: 2000 }), (lines, chunk) => {
    const bytes = Buffer.concat([...lines, SOUND].flatMap((each) => [Buffer.from(each), Buffer.from("\n")]));
    const [reports, skipped, socket] = [[], [], new PassThrough()];
    takeReports(socket, adapters, { record: (some) => reports.push(...some), skip: (cause) => skipped.push(cause) });
    for (let at = 0; at < bytes.length; at += chunk) socket.emit("data", bytes.subarray(at, at + chunk));
    const sent = bytes.toString().split("\n");
    expect(reports.length + skipped.length).toBe(sent.filter((each) => each.trim()).length);
    expect(reports.at(-1).session_id).toBe("sound");
    fold(collector.journal.append(reports));
  });
  fc.assert(property, runs(200));
});

test("inbox files: none blocks the inbox or the one after it", () => {
  const { paths, collector } = collecting();
  const header = (tool, event) => ({ tool, event, ppid: 1, pid: 1, env: { HOME: paths.home, TMUX_PANE: "%1" } });
  const file = pick(recorded).chain(({ adapter, input: { event, payload } }) => {
    const withHeader = (input: string) => formatInboxFile(header(adapter.name, event), input);
    const inputs = [mistyped(fc.constant(payload)).map(withHeader), damaged(fc.constant(withHeader(SOUND)))];
    return fc.oneof(...inputs, damaged(fc.constant(withHeader(JSON.stringify(payload)))));
  });
  const anHourAgo = Date.now() / 1000 - 3600;
  let slot = 0;
  const property = fc.property(fc.array(file), (files) => {
    for (const bytes of [...files, formatInboxFile(header("claude", "Stop"), SOUND)]) {
      const path = join(paths.inbox, String(++slot));
      writeFileSync(path, bytes);
      // Old enough that nobody is still writing it.
      utimesSync(path, anHourAgo, anHourAgo + slot / 1000);
    }
    const before = collector.journal.position();
    collector.collect();
    expect(listInbox(paths)).toEqual([]);
    expect([...readJournal(paths, before)].at(-1)).toMatchObject({ event: "Stop", session_id: "sound" });
  });
  fc.assert(property, runs(150));
});

test("JSON from outside is read as JSON.parse reads it, up to the nesting limit", () => {
  const depthOf = (value) =>
    value && typeof value === "object" ? 1 + Math.max(0, ...Object.values(value).map(depthOf)) : 0;
  const property = fc.property(damaged(fc.json({ stringUnit: "binary" })), fc.nat(4), (bytes, nesting) => {
    const text = bytes.toString();
    let value: unknown;
    try {
      value = JSON.parse(text.replace(/^\ufeff/, ""));
    } catch {
      return void expect(parseJson(text, nesting).ok).toBe(false);
    }
    expect(parseJson(text, nesting)).toEqual(
      depthOf(value) > nesting ? { ok: false, fault: "too_deep" } : { ok: true, value },
    );
  });
  fc.assert(property, runs(1000));
});
