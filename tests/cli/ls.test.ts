import { readdirSync } from "node:fs";
import { fleetPaths, report } from "@fleet/hook-client";
import { type EventInput, Session } from "@fleet/protocol";
import { expect, test } from "vitest";
import { fleet } from "../support/cli.js";
import { fleetOk, listed } from "../support/observer.js";
import { testHome } from "../support/test-home.js";

function homeWith(sessions: Record<string, EventInput[]>) {
  const home = testHome();
  let timestamp = Date.now() - 5.5 * 60_000;
  for (const [id, events] of Object.entries(sessions)) {
    const [tool, session_id] = id.split(":");
    for (const event of events) {
      report(
        { tool, session_id, cwd: `/projects/${session_id}`, timestamp: timestamp++, ...event },
        fleetPaths(home.env),
      );
    }
  }
  return home;
}

const SESSIONS = {
  "claude:gone": [{ event: "SessionStart" }, { event: "SessionEnd" }],
  "claude:日本語": [{ event: "Stop", last_assistant_message: "All tests pass." }],
  "copilot:docs": [{ event: "StopFailure", reason: "rate_limit", message: "Try later" }],
  "codex:api": [{ event: "Request", request_kind: "permission", summary: "rm -r build" }],
};

test("with no sessions it says so on stderr, and makes no folder", async () => {
  const home = testHome();
  expect(await fleet(home, ["ls"])).toEqual({ code: 0, stdout: "", stderr: expect.stringContaining("No sessions") });
  expect(await listed(home)).toEqual([]);
  expect(readdirSync(home.home)).toEqual([]);
});

test("the table lines up, with those that need the user first; so does fleet alone in a pipe", async () => {
  const home = homeWith(SESSIONS);
  const [table, bare] = await Promise.all([fleetOk(home, ["ls"]), fleetOk(home, [])]);
  expect(bare).toBe(table);
  expect(table.split("\n")).toEqual([
    "NAME    AGENT    STATE    FOR  WHAT",
    "docs    copilot  failed   5m   rate limited: Try later",
    "api     codex    waiting  5m   allow? rm -r build",
    "日本語  claude   done     5m   All tests pass.",
    "",
  ]);
});

test.each([
  ["--all", "docs api 日本語 gone"],
  ["--state offline", "gone"],
  ["--tool claude", "日本語"],
  ["--state waiting --state idle --tool codex --tool copilot", "api"],
])("ls --json %s lists %s", async (flags, names) => {
  const sessions = Session.array().parse(await listed(homeWith(SESSIONS), ...flags.split(" ")));
  expect(sessions.map(({ name }) => name).join(" ")).toBe(names);
});

test("an agent's text can't act on the terminal, and JSON gives it back whole", async () => {
  const text = "a\x1b]52;c;eA==\x07b\x9b2J\u202ec\nd";
  const home = homeWith({ "claude:x\x1b[2J": [{ event: "Stop", last_assistant_message: text }] });
  const [table, json] = await Promise.all([fleetOk(home, ["ls"]), fleetOk(home, ["ls", "--json"])]);
  expect(table.trimEnd().split("\n")).toHaveLength(2);
  expect((table + json).replaceAll("\n", "")).not.toMatch(/[\p{Cc}\p{Bidi_Control}]/u);
  expect(JSON.parse(json)[0].lastMessage).toBe(text);
});
