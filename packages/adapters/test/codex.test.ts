import { expect, test } from "vitest";
import codex from "../src/agents/codex/index.js";
import { replay } from "./recordings.js";

const { events, outline, calls, requests } = replay(codex);

test.each([
  ["edit", "PreToolUse PostToolUse ToolsSettled Stop"],
  ["tool-failure-patch", "PreToolUse ToolsSettled Stop"],
  ["permission-deny", "PreToolUse Request Interrupt"],
  ["interrupt-model", "Interrupt"],
  ["question", "PreToolUse Request PostToolUse ToolsSettled Stop"],
  ["question-default-mode", "PreToolUse Request ToolsSettled Stop"],
  ["question-async", "PreToolUse Request PostToolUse ToolsSettled Stop"],
])("the turn in %s", (name, turn) => {
  expect(outline(name)).toBe(`UserPromptSubmit ToolsSettled ${turn}`);
});

test.each([
  [
    "permission-approve",
    "permission",
    "Bash: touch approved.txt",
    { command: "touch approved.txt", note: "Create a marker file?" },
  ],
  ["question", "question", "Which colour?", { questions: [{ options: [{ label: "Red" }, { label: "Blue" }] }] }],
])("the request in %s", (name, kind, summary, detail) => {
  expect(requests(name)).toMatchObject([{ kind, summary, detail }]);
});

test("a stop has the last message and the model", () => {
  expect(events("edit", "Stop")).toMatchObject([{ last_assistant_message: "All done.", model: "gpt-6-sol" }]);
});

test("a patch is summarised by its files", () => {
  expect(calls("edit")).toEqual(["Edit note.txt"]);
});

test("a subagent's events stay in its parent's session", () => {
  expect(new Set(events("subagent").map(({ session_id }) => session_id)).size).toBe(1);
  expect(outline("subagent")).toContain("@PreToolUse @PostToolUse @ToolsSettled @SubagentStop");
  expect(calls("subagent")).toEqual(["spawn_agent", "wait_agent", "Bash: echo hello"]);
});

test("compaction is no turn, and a start has its cause", () => {
  expect(events("compact")).toEqual([]);
  expect(events("resume-clear-quit", "SessionStart")).toMatchObject([{ reason: "resume" }, { reason: "clear" }]);
});

test("the daemon is shared, and exec is headless", () => {
  expect(codex.processRole(["/opt/codex", "app-server"])).toBe("shared");
  expect(codex.processRole(["codex", "exec", "hi"])).toBe("headless");
});

test.each([
  ["/home/user/.codex/memories_v2", 0],
  ["/home/user/memories", 1],
])("a prompt in %s gives %i events", (cwd, count) => {
  const payload = { session_id: "s", hook_event_name: "UserPromptSubmit", prompt: "Go", cwd };
  expect(codex.normalize({ home: "/home/user", env: {}, payload })).toHaveLength(count);
});
