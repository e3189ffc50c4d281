import { lstatSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { builtInAdapters } from "@fleet/adapters/built-in";
import { report } from "@fleet/hook-client";
import { openCollector } from "@fleet/journal";
import { readSessions } from "@fleet/observer-core";
import { observerPid, stopObserver } from "@fleet/observer-core/client";
import { expect, test } from "vitest";
import { claudeInput, entriesUnder, fireHook, installHookScript, journal } from "../support/hooks.js";
import { notifications } from "../support/notifications.js";
import { listed, startObserver } from "../support/observer.js";
import type { Scratch } from "../support/scratch.js";
import { testHome } from "../support/test-home.js";
import { until } from "../support/until.js";

const CALL = { tool_name: "Bash", tool_input: { command: "npm test" } };
const fire = (home: Scratch, event: string, fields?: object) =>
  fireHook(home, "claude", event, claudeInput(event, fields));
const footprint = (home: Scratch) =>
  entriesUnder(home.root).map(({ fullPath }) => [fullPath, lstatSync(fullPath).mtimeMs]);
const hooked = (home: Scratch) =>
  journal(home)
    .filter(({ via }) => via === "hook")
    .map(({ event }) => event);

test("events fired with no observer, or after kill -9, are all there once, and ls shows them meanwhile", async () => {
  const home = testHome();
  const paths = installHookScript(home);
  await fire(home, "UserPromptSubmit", { prompt: "Fix it" });
  await fire(home, "PreToolUse", { ...CALL, tool_use_id: "t1" });
  const first = await startObserver(home);
  await fire(home, "PostToolUse", { ...CALL, tool_use_id: "t1" });
  await first.kill();
  await fire(home, "Stop", { last_assistant_message: "Fixed." });
  await fire(home, "PreToolUse", { ...CALL, session_id: "s2" });

  const before = footprint(home);
  const unobserved = await listed(home);
  expect(unobserved).toMatchObject([{ prompt: "Fix it", lastMessage: "Fixed." }, { state: "active" }]);
  expect(footprint(home)).toEqual(before);
  expect(observerPid(paths)).toBeUndefined();

  expect(await (await startObserver(home)).list()).toEqual(unobserved);
  expect(hooked(home)).toEqual(["UserPromptSubmit", "PreToolUse", "PostToolUse", "Stop", "PreToolUse"]);
});

test("each need raises one notification, and a restart raises none", async () => {
  const home = testHome();
  installHookScript(home);
  const titles = () => notifications(home).map(({ title }) => title);
  const first = await startObserver(home);
  await fire(home, "UserPromptSubmit", { prompt: "Fix it" });
  await fire(home, "PreToolUse", CALL);
  await fire(home, "PermissionRequest", CALL);
  await fire(home, "Notification", { notification_type: "permission_prompt", message: "Claude needs permission" });
  await until("the request's alert", () => titles().length > 0);
  await fire(home, "PostToolUse", CALL);
  await fire(home, "Stop", { last_assistant_message: "Fixed." });
  await fire(home, "Notification", { notification_type: "idle_prompt", message: "Claude is waiting" });
  await until("the turn's alert", () => titles().length > 1);

  await first.kill();
  const second = await startObserver(home);
  // Alerts go out in order, so any repeat comes before this one.
  await second.send({ event: "Stop", session_id: "s2", cwd: "/projects/last" });
  await expect.poll(titles).toEqual(["fleet: shop needs permission", "fleet: shop is done", "fleet: last is done"]);
});

test("the snapshot spares reading the journal, and is passed over when it doesn't fit", async () => {
  const home = testHome();
  const observer = await startObserver(home);
  const { paths } = observer;
  const said = (text: string) => ({ event: "Stop", tool: "claude", session_id: text, last_assistant_message: text });
  const messages = async () =>
    (await readSessions({ paths, adapters: builtInAdapters, place: { home: home.home, env: {} } })).sessions
      .map((row) => row.lastMessage)
      .sort();
  function collectWithoutObserver(text: string) {
    report(said(text), paths);
    openCollector({ paths, adapters: builtInAdapters, onEntries() {} }).collect();
  }
  await observer.send(said("one"), ...Array(20).fill(said("two")));
  await stopObserver(paths);
  collectWithoutObserver("three");
  const file = join(paths.journal, "snapshot.json");
  const text = readFileSync(file, "utf8");
  const snapshot = JSON.parse(text);
  const segment = join(paths.journal, snapshot.segment);

  // From here on, the first message tells whether the journal's start was read.
  writeFileSync(segment, readFileSync(segment, "utf8").replace('message":"one"', 'message":"ONE"'));
  expect(await messages()).toEqual(["one", "three", "two"]);

  const changes = [
    { version: snapshot.version + 1 },
    { seq: 999 },
    { offset: -1.5 },
    { segment: "\0" },
    { sessions: [null] },
    { sessions: [{}] },
  ];
  for (const damaged of [
    "",
    "null",
    text.slice(0, 200),
    ...changes.map((change) => JSON.stringify({ ...snapshot, ...change })),
  ]) {
    writeFileSync(file, damaged);
    expect(await messages(), damaged.slice(0, 100)).toEqual(["ONE", "three", "two"]);
  }

  // A power cut can keep the snapshot and lose the journal's end.
  writeFileSync(file, text);
  truncateSync(segment, readFileSync(segment).indexOf("\n") + 1);
  collectWithoutObserver("four");
  const rows = await (await startObserver(home)).list();
  expect(rows.map((row) => row.lastMessage).sort()).toEqual(["ONE", "four"]);
});
