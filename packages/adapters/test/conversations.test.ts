import { expect, test } from "vitest";
import { builtInAdapters } from "../src/built-in.js";

const timestamp = "2026-01-01T00:00:00Z";
const OWNER = { home: "/home/user", env: {}, sessionId: "s", transcriptPath: undefined, subagent: undefined };

/** What an adapter reads in these rows, oldest first. */
function read(tool: string, rows: object[]) {
  const files = { lastLines: () => rows.toReversed(), list: () => [], text: () => undefined, query: () => [] };
  const parts = [
    ...builtInAdapters.find(({ name }) => name === tool).conversation.read("/file", OWNER, files),
  ].reverse();
  return parts.map(({ type, text, id }) => (text === undefined ? `${type} ${id}` : text || type));
}

const claudeRow = (uuid: string, parentUuid: string | null, type: string, content: unknown, fields = {}) => ({
  uuid,
  parentUuid,
  type,
  timestamp,
  message: { content },
  ...fields,
});
const use = (id: string) => [{ type: "tool_use", id, name: "Read", input: {} }];
const result = (id: string) => [{ type: "tool_result", tool_use_id: id, content: "" }];

test("Claude Code's calls that ran at once are all kept, whichever ended last", () => {
  const rows = [
    claudeRow("1", null, "user", "Read both"),
    claudeRow("2", "1", "assistant", use("a")),
    claudeRow("3", "2", "assistant", use("b")),
    claudeRow("4", "3", "user", result("b")),
    claudeRow("5", "2", "user", result("a")),
    claudeRow("6", "5", "assistant", "Read."),
  ];
  expect(read("claude", rows)).toEqual(["Read both", "call a", "call b", "result b", "result a", "Read."]);
});

test("Claude Code's skills and words typed in mid-turn are the user's, and its own commands are not", () => {
  const rows = [
    claudeRow("1", null, "user", "Taken back"),
    claudeRow(
      "2",
      null,
      "user",
      "<command-message>review</command-message>\n<command-name>/review</command-name>\n<command-args>12</command-args>",
    ),
    claudeRow("3", "2", "user", "The skill's text", { isMeta: true }),
    {
      uuid: "4",
      parentUuid: "3",
      type: "attachment",
      timestamp,
      attachment: { type: "queued_command", prompt: "Be brief" },
    },
    claudeRow("5", "4", "user", [{ type: "text", text: "[Request interrupted by user]" }]),
    claudeRow("6", "5", "user", "<command-name>/model</command-name>"),
  ];
  expect(read("claude", rows)).toEqual(["/review 12", "Be brief", "interruption"]);
});

test("Gemini CLI's rewind takes back a message and all after it", () => {
  const said = (id: string, type: string) => ({ id, type, timestamp, content: id });
  const rows = [
    said("one", "user"),
    said("first", "gemini"),
    said("two", "user"),
    said("second", "gemini"),
    said("second", "gemini"),
    { $rewindTo: "two" },
    said("three", "user"),
  ];
  expect(read("gemini", rows)).toEqual(["one", "first", "three"]);
});

test("Grok's rewinds take back the prompts from their number on", () => {
  const row = (update: object) => ({ timestamp: 1, params: { update } });
  const turn = (promptIndex: number, text: string) => [
    ...[text, "…"].map((text) =>
      row({ sessionUpdate: "user_message_chunk", content: { text }, _meta: { promptIndex } }),
    ),
    row({ sessionUpdate: "agent_message_chunk", content: { text: text.toUpperCase() } }),
  ];
  const rewind = (target_prompt_index: number) => row({ sessionUpdate: "rewind_marker", target_prompt_index });
  const rows = [
    ...turn(0, "a"),
    ...turn(1, "b"),
    ...turn(2, "c"),
    rewind(2),
    ...turn(2, "d"),
    rewind(1),
    ...turn(1, "e"),
    rewind(1),
    ...turn(1, "f"),
  ];
  expect(read("grok", rows).join("")).toBe("a…Af…F");
});

test("Pi's live branch is the one that its last row is on", () => {
  const said = (id: string, parentId: string | null, role: string) => ({
    type: "message",
    id,
    parentId,
    timestamp,
    message: { role, content: id },
  });
  const rows = [
    said("one", null, "user"),
    said("first", "one", "assistant"),
    said("two", "first", "user"),
    { type: "compaction", id: "c", parentId: "first", timestamp, summary: "So far" },
    said("three", "c", "user"),
  ];
  expect(read("pi", rows)).toEqual(["one", "first", "So far", "three"]);
});
