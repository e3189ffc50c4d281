import { spawnSync } from "node:child_process";
import { stopObserver } from "@fleet/observer-core/client";
import { expect, test } from "vitest";
import { claudeInput, fireHook, installHookScript, journal } from "../support/hooks.js";
import { notifications } from "../support/notifications.js";
import { listed, startObserver } from "../support/observer.js";
import { testHome } from "../support/test-home.js";
import { until } from "../support/until.js";

const SESSIONS = ".config/claude-code-fleet/sessions";
const exitedShell = spawnSync("/bin/sh", ["-c", ":"], { env: {} }).pid;
const origin = {
  cwd: "/projects/shop",
  term_program: null,
  iterm_session_id: null,
  pid: exitedShell,
  ppid: exitedShell,
};

/** A line as claude-code-fleet's client sends it. */
const line = (event: string, fields: object = {}) => ({
  ...origin,
  event,
  session_id: "s1",
  timestamp: Date.now(),
  _tool: "claude",
  ...fields,
});

const sessionFile = (sessionId: string, fields: object = {}) =>
  JSON.stringify({ ...origin, sessionId, tool: "claude", timestamp: Date.now() - 60_000, ...fields });
const stopped = (text: string, time = Date.now()) => ({ stoppedAt: time, lastMessage: { text, time } });

test("its socket lines make a row, and a parent that has exited is no crash", async () => {
  const observer = await startObserver(testHome());
  const send = (event: string, fields: object) => observer.send(line(event, { _tool: "codex", ...fields }));
  await send("SessionStart", { model: "gpt", fleet_model_name: "work" });
  await send("PostToolUse", { tool_name: "Bash", tool_input: { command: "npm test" } });
  expect(await observer.list()).toMatchObject([
    { id: "codex:s1", name: "shop", state: "thinking", model: "gpt", profile: "work", pid: null },
  ]);
  await send("Notification", { notification_type: "permission_prompt", message: "May I?" });
  expect(await observer.list()).toMatchObject([{ state: "waiting", activity: "May I?" }]);
  await send("Stop", { last_assistant_message: "Fixed." });
  expect(await observer.list()).toMatchObject([{ state: "idle", reason: "done", lastMessage: "Fixed." }]);
});

test("its recent session files are restored once, and a stop that it writes later is added", async () => {
  const ancient = sessionFile("ancient", { timestamp: Date.now() - 86_400_000 });
  const home = testHome({
    files: {
      [`${SESSIONS}/done.json`]: sessionFile("done", { ...stopped("Fixed."), tool: "codex", note: "mine" }),
      [`${SESSIONS}/new.json`]: sessionFile("new", { model: { id: 1 } }),
      [`${SESSIONS}/odd.json`]: sessionFile("../models", { timestamp: Date.now() - 90_000 }),
      [`${SESSIONS}/ancient.json`]: ancient,
      [`${SESSIONS}/cut.json`]: '{"sessionId":',
      [`${SESSIONS}/null.json`]: "null",
    },
  });
  const unobserved = await listed(home);
  expect(unobserved).toMatchObject([
    { id: "codex:done", state: "idle", lastMessage: "Fixed.", pid: null },
    { id: "claude:new", reason: "new", model: null },
    { id: "claude:../models" },
  ]);
  const first = await startObserver(home);
  expect(await first.list()).toEqual(unobserved);
  await stopObserver(first.paths);
  expect(JSON.parse(home.read(`${SESSIONS}/done.json`)).note).toBe("mine");
  expect(home.read(`${SESSIONS}/ancient.json`)).toBe(ancient);

  const { length } = journal(home);
  const file = JSON.parse(home.read(`${SESSIONS}/new.json`));
  home.write(`${SESSIONS}/new.json`, JSON.stringify({ ...file, ...stopped("Later.") }));
  const second = await startObserver(home);
  expect(journal(home).slice(length)).toMatchObject([{ event: "Stop", session_id: "new" }]);
  expect(await second.list()).toContainEqual(expect.objectContaining({ id: "claude:new", lastMessage: "Later." }));
  expect(notifications(home)).toEqual([]);
});

test("a session that both its client and fleet's hooks report has one row, one turn and one alert", async () => {
  const home = testHome({ files: { [`${SESSIONS}/s1.json`]: sessionFile("s1") } });
  installHookScript(home);
  const observer = await startObserver(home);
  async function fire(event: string, fields: object) {
    await fireHook(home, "claude", event, claudeInput(event, { prompt_id: "p1", ...fields }));
    await observer.list();
  }
  const call = { tool_name: "Bash", tool_input: { command: "npm test" } };
  const message = "Fixed. ".repeat(100);
  await fire("UserPromptSubmit", { prompt: "Fix it" });
  await fire("PreToolUse", { ...call, tool_use_id: "t1" });
  await fire("PostToolUse", { ...call, tool_use_id: "t1" });
  await observer.send(line("PostToolUse", call));
  await fire("Stop", { last_assistant_message: message });
  await observer.send(line("Stop", { last_assistant_message: message.slice(0, 500) }));

  expect(await observer.list()).toMatchObject([{ id: "claude:s1", reason: "done", pid: process.pid }]);
  expect((await observer.call("show", { session: "claude:s1" })).turns).toMatchObject([
    { prompt: "Fix it", callCount: 1 },
  ]);
  // Alerts go out in order, so any repeat comes before this one.
  await observer.send(line("Stop", { session_id: "s2", cwd: "/projects/last" }));
  await until("the last alert", () => notifications(home).some(({ title }) => title.includes("last")));
  await expect.poll(() => notifications(home)).toHaveLength(2);
});
