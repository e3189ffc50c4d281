import { expect, test } from "vitest";
import copilot from "../src/agents/copilot/index.js";
import { PLACE, replay } from "./recordings.js";

const { events, outline, calls, requests } = replay(copilot);

test.each([
  ["headless-tool", "SessionStart UserPromptSubmit PreToolUse PostToolUse Stop SessionEnd"],
  ["interactive-yolo", "SessionStart UserPromptSubmit PreToolUse PostToolUse Stop"],
  ["permission-approve", "UserPromptSubmit PreToolUse Request PostToolUse Stop"],
  ["permission-deny-feedback", "UserPromptSubmit PreToolUse Request Stop"],
  ["clear", "SessionEnd SessionStart UserPromptSubmit Stop"],
  [
    "subagent-background",
    "UserPromptSubmit PreToolUse PostToolUse @SubagentStart Stop @PreToolUse @PostToolUse @SubagentStop UserPromptSubmit Notification Stop",
  ],
])("the events in %s", (name, expected) => {
  expect(outline(name)).toBe(expected);
});

test.each([
  ["permission-approve", "permission", "Bash: touch approved.txt", { command: "touch approved.txt" }],
  ["edit", "permission", "Edit /home/user/project/note.txt", { path: "/home/user/project/note.txt" }],
  ["question", "question", "Which colour?", { text: "Which colour?\n- Colour: red, blue" }],
  ["plan-approval", "plan", "Add a note file.", { text: "Add a note file." }],
])("the request in %s", (name, kind, summary, detail) => {
  expect(requests(name)).toMatchObject([{ kind, summary, detail }]);
});

test("a failed call is marked", () => {
  expect(calls("tool-failure")).toEqual(["Bash: ls /nonexistent", "Read /home/user/project/missing.txt"]);
  expect(events("tool-failure", "PostToolUse")).toMatchObject([{ failed: false }, { failed: true }]);
});

test("a subagent's events move to its parent's session, and its end is no prompt of the user's", () => {
  expect(new Set(events("subagent-background").map(({ session_id }) => session_id)).size).toBe(1);
  expect(events("subagent-background", "UserPromptSubmit")).toMatchObject([{ prompt: "do-psubgp" }, { prompt: null }]);
});

test("takes the older input, which names its event and has its arguments as a string", () => {
  const payload = { type: "postToolUse", sessionId: "s", toolName: "bash", toolArgs: '{"command":"ls"}' };
  expect(copilot.normalize({ ...PLACE, event: undefined, payload })).toMatchObject([
    { event: "PostToolUse", tool_input: { command: "ls" } },
  ]);
});

test.each([
  ["s1", "/moved/session-state/s1/events.jsonl"],
  ["../s1", null],
])("the transcript of the session %s is %s", (sessionId, transcript_path) => {
  const input = { ...PLACE, env: { COPILOT_HOME: "/moved" }, event: "agentStop", payload: { sessionId } };
  expect(copilot.normalize(input)).toMatchObject([{ transcript_path }]);
});

test("a command is shown with the options that bear on what runs", () => {
  const textOf = (options: object) => copilot.describe("bash", { command: "make", initial_wait: 30, ...options }).text;
  expect(textOf({})).toBeFalsy();
  expect(textOf({ detach: true })).toBe("detach: true");
});
