import { readdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { collectorLock } from "@fleet/journal";
import { acquireLock } from "@fleet/system";
import { expect, test } from "vitest";
import {
  claudeInput,
  collect,
  fireHook,
  inboxFiles,
  installHookScript,
  journal,
} from "../../../tests/support/hooks.js";
import { notifications } from "../../../tests/support/notifications.js";
import { testHome } from "../../../tests/support/test-home.js";

const FLEET = ".config/claude-code-fleet";
const TOUCH = { tool_name: "Bash", tool_input: { command: "touch a" } };

function unobserved(files: Record<string, string> = {}) {
  const scratch = testHome({ files });
  return {
    scratch,
    paths: installHookScript(scratch),
    fire: (event: string, fields = {}, env = {}) =>
      fireHook(scratch, "claude", event, claudeInput(event, fields), { env }),
    alerts: () => notifications(scratch).map(({ title, body }) => `${title} | ${body}`),
    sessionFile: () => JSON.parse(scratch.read(`${FLEET}/sessions/s1.json`)),
  };
}

test("keeps the session file as claude-code-fleet does, with the keys that others add", async () => {
  const { scratch, fire, sessionFile } = unobserved();
  const env = { TERM_PROGRAM: "iTerm.app", ITERM_SESSION_ID: "w0t0p0:A", FLEET_MODEL_NAME: "work" };
  await fire("SessionStart", { model: "opus" }, env);
  const started = {
    sessionId: "s1",
    cwd: "/projects/shop",
    model: "opus",
    tool: "claude",
    term_program: "iTerm.app",
    iterm_session_id: "w0t0p0:A",
    pid: expect.any(Number),
    ppid: process.pid,
    fleet_model_name: "work",
    timestamp: journal(scratch)[0].timestamp,
  };
  expect(sessionFile()).toMatchObject(started);
  expect(sessionFile()).not.toHaveProperty("stoppedAt");

  scratch.write(`${FLEET}/sessions/s1.json`, JSON.stringify({ ...sessionFile(), mine: { kept: [1] } }));
  await fire("PreToolUse", { agent_id: "helper", model: "haiku" });
  await fire("Stop", { last_assistant_message: "Done.", cwd: "/projects/shop/src" });
  const time = journal(scratch)[2].timestamp;
  expect(sessionFile()).toMatchObject({
    ...started,
    mine: { kept: [1] },
    stoppedAt: time,
    lastMessage: { text: "Done.", time },
  });
});

test("alerts once for each need, and not for reminders or an interrupt", async () => {
  const { scratch, fire, alerts } = unobserved({ "shop/.git/HEAD": "ref: refs/heads/fix\n" });
  const steps = [
    ["PermissionRequest", TOUCH],
    ["Notification", { notification_type: "permission_prompt" }],
    ["Interrupt"],
    ["UserPromptSubmit", { prompt: "Go on" }],
    ["Stop", { last_assistant_message: "Done." }],
    ["Notification", { notification_type: "idle_prompt" }],
  ] as const;
  for (const [event, fields] of steps) await fire(event, { ...fields, cwd: scratch.path("shop") });
  expect(alerts()).toEqual([
    "fleet: shop:fix needs permission | Allow? Bash: touch a",
    "fleet: shop:fix is done | Said: Done.",
  ]);
});

test("clients that start together journal each event once, and alert once for each", async () => {
  const { scratch, fire, alerts } = unobserved();
  const ids = [..."abcde"];
  await Promise.all(ids.map((id) => fire("Stop", { session_id: id, last_assistant_message: id })));
  expect(journal(scratch).map(({ seq }) => seq)).toEqual([1, 2, 3, 4, 5]);
  expect(alerts().sort()).toEqual(ids.map((id) => `fleet: shop is done | Said: ${id}`));
});

test.each([
  ['{"enabled":false}', []],
  ['{"events":{"stop":false}}', ["fleet: shop needs permission"]],
  ['{"events":{"notification":false}}', ["fleet: shop is done"]],
  ["{damaged", ["fleet: shop needs permission", "fleet: shop is done"]],
])("follows the notify.json %s", async (settings, titles) => {
  const { scratch, fire } = unobserved({ [`${FLEET}/notify.json`]: settings });
  await fire("PermissionRequest", TOUCH);
  await fire("Stop");
  await expect.poll(() => notifications(scratch).map(({ title }) => title)).toEqual(titles);
});

test("an agent's words stay text", async () => {
  const { fire, alerts } = unobserved();
  await fire("Stop", { cwd: "/`echo a`", last_assistant_message: '- said "hi" \\ $(echo x)\n<b>&\x1b]52;c;eA==\x07' });
  expect(alerts()).toEqual(['fleet: `echo a` is done | Said: - said "hi" \\\\ $(echo x) &lt;b&gt;&amp;']);
});

test("a tool call starts a client only if it is a question", async () => {
  const { scratch, alerts } = unobserved();
  const call = (toolName: string) =>
    fireHook(
      scratch,
      "copilot",
      "preToolUse",
      JSON.stringify({ sessionId: "s", toolName, toolArgs: { message: "Red?" } }),
    );
  await call("bash");
  expect(journal(scratch)).toEqual([]);
  await call("ask_user");
  expect(alerts()).toEqual(["fleet: copilot has a question | Asks: Red?"]);
});

test("leaves in the inbox what came through another agent's hook, and what no agent claims", async () => {
  const { scratch, fire, alerts } = unobserved();
  await fireHook(scratch, "codex", "PreToolUse", claudeInput("PreToolUse", { session_id: "other" }));
  await fire("Stop", { conversation_id: "c1" });
  expect([inboxFiles(scratch).length, journal(scratch), alerts()]).toEqual([2, [], []]);
  expect(collect(scratch)).toMatchObject([{ tool: "codex", session_id: "other" }]);
});

test("leaves the inbox to an observer that holds the lock, and doesn't alert for what has gone stale", async () => {
  const { scratch, paths, fire, alerts } = unobserved();
  const lock = await acquireLock(collectorLock(paths), "observer");
  await fire("Stop");
  expect(journal(scratch)).toEqual([]);
  lock.release();
  utimesSync(join(paths.inbox, inboxFiles(scratch)[0]), 1, 1);
  await fire("SessionStart", { session_id: "s2" });
  expect([journal(scratch).length, alerts()]).toEqual([2, []]);
});

test("clears its own old session files away, and no others", async () => {
  const { paths, fire } = unobserved({
    [`${FLEET}/sessions/own.json`]: '{"sessionId":"own","journalled":true}',
    [`${FLEET}/sessions/theirs.json`]: '{"sessionId":"theirs"}',
  });
  for (const name of readdirSync(paths.sessions)) utimesSync(join(paths.sessions, name), 1, 1);
  await fire("SessionEnd");
  expect(readdirSync(paths.sessions)).toEqual(["s1.json", "theirs.json"]);
});

test("a parent that stops before its subagent is done when the subagent is", async () => {
  const { scratch, alerts } = unobserved();
  const fire = (event: string, fields = {}) => fireHook(scratch, "codex", event, claudeInput(event, fields));
  await fire("SubagentStart", { agent_id: "helper" });
  await fire("Stop", { last_assistant_message: "A helper is on it." });
  expect(alerts()).toEqual([]);
  await fire("SubagentStop", { agent_id: "helper" });
  expect(alerts()).toEqual(["fleet: shop is done | Said: A helper is on it."]);
});

test("a request that names no call is about the latest one, also when another client collected that", async () => {
  const { scratch, alerts } = unobserved();
  const own = { sessionId: "one", hookEventName: "any", workspaceRoot: "/shop", cwd: "/shop" };
  const fire = (event: string, fields = {}) =>
    fireHook(scratch, "grok", event, JSON.stringify({ ...own, hook_event_name: event, ...fields }));
  await fire("PreToolUse", { toolName: "Bash", toolInput: { command: "git push" } });
  await fire("Notification", { notificationType: "other" });
  await fire("Notification", { notificationType: "permission_prompt", message: "Tool permission requested" });
  expect(alerts()).toEqual(["fleet: shop needs permission | Allow? Bash: git push"]);
});
