import { expect, test } from "vitest";
import claude from "../src/agents/claude/index.js";
import { PLACE, replay } from "./recordings.js";

const { events, outline, calls, requests } = replay(claude);

test.each([
  ["headless-bash", "PreToolUse PostToolUse ToolsSettled Stop"],
  ["headless-permission-unanswered", "PreToolUse Request ToolsSettled Stop"],
  ["ask-user-question-dismissed", "PreToolUse Request Interrupt"],
  ["api-error-interactive", "StopFailure"],
  ["mcp-elicitation", "PreToolUse Request Notification RequestResolved Notification PostToolUse ToolsSettled Stop"],
  [
    "subagent-foreground",
    "PreToolUse @SubagentStart @PreToolUse @PostToolUse @ToolsSettled @SubagentStop PostToolUse ToolsSettled Stop",
  ],
])("the turn in %s", (name, turn) => {
  expect(outline(name)).toBe(`SessionStart UserPromptSubmit ${turn} SessionEnd`);
});

test.each([
  ["permission-allow-terminal", "permission", "Bash: touch made.txt", { command: "touch made.txt" }],
  [
    "ask-user-question-terminal",
    "question",
    "Which colour?",
    { questions: [{ options: [{ label: "Red" }, { label: "Blue" }] }] },
  ],
  ["exit-plan-mode-terminal", "plan", "Plan", { text: "# Plan\n\n1. Add a file.\n" }],
  ["mcp-elicitation", "input", "Your name?", { text: "The MCP server demo asks:\nYour name?\n- name" }],
  ["background-shell", "permission", expect.any(String), { text: "It runs in the background." }],
])("the request in %s", (name, kind, summary, detail) => {
  expect(requests(name)).toMatchObject([{ kind, summary, detail }]);
});

test("file tools are summarised by path, and an edit is described as a diff", () => {
  expect(calls("file-tools")).toEqual(["Write", "Edit", "Read"].map((tool) => `${tool} /home/user/project/note.txt`));
  const edit = { file_path: "a", old_string: "1\n2\n3", new_string: "1\ntwo\n3" };
  expect(claude.describe("Edit", edit)).toMatchObject({ path: "a", diff: " 1\n-2\n+two\n 3" });
});

test("failures have their causes", () => {
  expect(events("api-error-interactive", "StopFailure")).toMatchObject([{ reason: "rate_limit" }]);
  expect(events("api-errors-headless", "StopFailure").map(({ reason }) => reason)).toEqual([
    "api",
    "api",
    "auth",
    "api",
    "api",
  ]);
  expect(events("tool-failure", "PostToolUse")).toMatchObject([{ failed: true }]);
});

test("a stop lists background subagents but not shells, and their end is no prompt of the user's", () => {
  const [{ agent_id }] = events("subagent-background", "SubagentStart");
  expect(events("subagent-background", "Stop")).toMatchObject([{ subagents: [agent_id] }, { subagents: [] }]);
  expect(events("background-shell", "Stop")).toMatchObject([{ subagents: [] }, { subagents: [] }]);
  expect(events("background-shell", "UserPromptSubmit")).toMatchObject([{ prompt: "@bg" }, { prompt: null }]);
});

test("compaction starts no session, and the end of its helper resumes no turn", () => {
  const starts = events("clear-compact-resume", "SessionStart");
  expect(starts.map(({ reason }) => reason)).toEqual(["startup", "clear", "resume", "fork"]);
  expect(starts[2]).toMatchObject({ session_id: starts[1].session_id, title: "my title" });
  expect(events("clear-compact-resume", "SubagentStop")).toMatchObject([{ resumes: false }]);
});

test.each([{ sessionId: "s" }, { conversation_id: "s" }, { timestamp: "2026-01-01T00:00:00Z" }])(
  "input with %j is another agent's",
  (mark) => {
    expect(claude.recognizes({ ...PLACE, event: "Stop", payload: { session_id: "s", ...mark } })).toBe(false);
  },
);

test("a process is known by its version's path, and -p is headless", () => {
  expect(claude.processRole(["/home/user/.local/share/claude/versions/2.1.358"])).toBe("agent");
  expect(claude.processRole(["claude", "-p", "hi"])).toBe("headless");
});

const eventOf = (event: string, fields: object) =>
  claude.normalize({ ...PLACE, event, payload: { session_id: "s", cwd: "/", hook_event_name: event, ...fields } })[0];

test.each([
  ["agent_needs_input", { event: "Request", request_kind: "input", summary: "Come" }],
  ["quota_auto_resume_stale", { event: "Request", request_kind: "input", summary: "Come" }],
  ["elicitation_url_dialog", { notification_type: "elicitation_dialog", message: "Come" }],
  ["worker_permission_prompt", { notification_type: "permission_prompt", message: "Come" }],
])("the notification %s is a wait", (notification_type, expected) => {
  expect(eventOf("Notification", { notification_type, message: "Come" })).toMatchObject(expected);
});

test.each([
  ["oauth_org_not_allowed", "auth"],
  ["billing_error", "billing"],
])("the error %s fails for the reason %s", (error, reason) => {
  expect(eventOf("StopFailure", { error })).toMatchObject({ reason });
});
