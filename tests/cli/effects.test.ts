import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { filesHolding, installHookScript } from "../support/hooks.js";
import { fleetOk, shown } from "../support/observer.js";
import { askingAgent, bash, openRequests } from "../support/requests.js";
import { standIn } from "../support/stand-in.js";
import { testHome } from "../support/test-home.js";

const numbered = (count: number) => Array.from({ length: count }, (_, index) => `line ${index + 1}\n`).join("");
const write = (file_path: string, content: string) => ({ tool_name: "Write", tool_input: { file_path, content } });
const edit = (file_path: string, old_string: string, new_string: string, replace_all = false) => ({
  tool_name: "Edit",
  tool_input: { file_path, old_string, new_string, replace_all },
});
const patch = (...lines: string[]) => ({
  tool_name: "apply_patch",
  tool_input: { command: ["*** Begin Patch", ...lines, "*** End Patch"].join("\n") },
});

/** The request's part of `fleet show`, less its heading and what follows it. */
const printed = async (scratch) => /^Wants .*\n([\s\S]*?)\n\n/m.exec(await fleetOk(scratch, ["show", "s1"]))[1];

/** A session in ~/shop, with no observer. */
async function shop(files = {}, tool = "claude") {
  const scratch = testHome({ files: { "shop/site/.keep": "", ...files } });
  installHookScript(scratch);
  const agent = standIn(scratch, tool, { cwd: scratch.path("shop") });
  await agent.fire("UserPromptSubmit", { prompt: "Go" });
  const view = (fields: object) => agent.fire("PermissionRequest", fields).then(() => printed(scratch));
  return { scratch, agent, view };
}

test.each([
  ["a new file", undefined, write("a", "one\n"), "  creates a  1 added, 0 removed\n  1 +one"],
  ["an emptied file", "x\ny\n", write("a", ""), "  replaces a  0 added, 2 removed\n  1 -x\n  2 -y"],
  [
    "every match",
    "x\nkeep\nx\n",
    edit("a", "x", "$&", true),
    "  edits a  2 added, 2 removed\n  1 -x\n  1 +$&\n  2  keep\n  3 -x\n  3 +$&\n  It replaces every match.",
  ],
  [
    "a file with CR LF",
    "x\r\ny\r\n",
    edit("a", "x\ny", "x\nz"),
    "  edits a  1 added, 1 removed\n  1  x\n  2 -y\n  2 +z",
  ],
  ["new line ends", "x\r\n", write("a", "x\n"), "  replaces a  1 added, 1 removed\n  1 -x⟨U+000D⟩\n  1 +x"],
  [
    "an edit that doesn't fit",
    "x\n",
    edit("a", "y", "z"),
    "  edits a  fleet can't fit this edit to the file as it is now. The change, as the agent tells it:\n  -y\n  +z",
  ],
])("%s is shown as its diff against the disk", async (_, before, request, expected) => {
  const { view } = await shop(before === undefined ? {} : { "shop/a": before });
  expect(await view(request)).toBe(expected);
});

test("an overwrite counts what it destroys, and an edit only what it changes, also for a reader of 0.1", async () => {
  const overwrite = await shop({ "shop/a": numbered(100) });
  expect(await overwrite.view(write("a", "one\n"))).toMatch(/^ {2}replaces a {2}1 added, 100 removed\n +1 -line 1\n/);
  expect((await shown(overwrite.scratch, "s1")).requests[0].detail.diff).toContain("-line 100\n+one");

  const { view } = await shop({ "shop/a": numbered(7) });
  const ends = edit("a", numbered(7), numbered(7).replace("line 1", "first").replace("line 7", "last"));
  expect(await view(ends)).toMatch(/2 added, 2 removed\n +1 -line 1\n +1 \+first\n +2 {2}line 2[\s\S]*7 \+last$/);
});

test.each([
  ["too large to compare: 2.0 MB", (scratch) => scratch.write("shop/a", Buffer.alloc(2 << 20, "x"))],
  ["a binary file", (scratch) => scratch.write("shop/a", "\x7fELF\0")],
  ["isn't UTF-8", (scratch) => scratch.write("shop/a", Buffer.from("café", "latin1"))],
  ["named pipe", (scratch) => execFileSync("mkfifo", [scratch.path("shop/a")])],
  ["a device", (scratch) => symlinkSync("/dev/zero", scratch.path("shop/a"))],
  ["a folder", (scratch) => scratch.write("shop/a/b", "")],
  ["can't be read: ELOOP", (scratch) => symlinkSync("a/a", scratch.path("shop/a"))],
])("a file that is %s is said to be so, with no count", async (words, make) => {
  const { scratch, view } = await shop();
  make(scratch);
  const text = await view(write("a", "one\n"));
  expect(text).toContain(words);
  expect(text).toMatch(/as the agent tells it:\n {2}\+one$/);
  expect(text).not.toMatch(/\d added/);
});

test.each([
  ["shop", "  in ~/shop\n  rm -rf build"],
  ["shop/site", "  in ~/shop/site\n  rm -rf build"],
  ["shopping", "  in ~/shopping  outside the project\n  rm -rf build"],
  ["shop/link", "  in ~/shop/link  which leads to ~/shopping  outside the project\n  rm -rf build"],
])("a command in %s names that folder", async (folder, expected) => {
  const { scratch, view } = await shop({ "shopping/.keep": "" });
  symlinkSync("../shopping", scratch.path("shop/link"));
  expect(await view({ ...bash("rm -rf build"), cwd: scratch.path(folder) })).toBe(expected);
});

test("every path of a patch is checked, through links and moves, from the folder of its call", async () => {
  const files = { "shop/site/notes": "hello\n", "shop/site/old": "gone\n", ".profile": "mine\n" };
  const { scratch, agent, view } = await shop(files, "codex");
  symlinkSync("../../not-yet", scratch.path("shop/site/dangling"));
  const request = patch(
    ...["*** Add File: inside", "+1", "*** Update File: inside", "@@", "-1", "+2"],
    ...["*** Add File: dangling/x", "+3", "*** Delete File: old", "*** Update File: absent", "@@", "-a", "+b"],
    ...["*** Update File: notes", "*** Move to: ../../.profile", "@@", "-hello", "+bye"],
  );
  await agent.fire("PreToolUse", { ...request, cwd: scratch.path("shop/site"), tool_use_id: "c1" });
  expect((await view(request)).split("\n")).toEqual([
    "  in ~/shop/site",
    "  creates site/inside  1 added, 0 removed",
    "  1 +1",
    "  edits site/inside  1 added, 1 removed",
    "  1 -1",
    "  1 +2",
    "  creates site/dangling/x  which leads to ~/not-yet/x  outside the project  1 added, 0 removed",
    "  1 +3",
    "  deletes site/old  0 added, 1 removed",
    "  1 -gone",
    "  edits site/absent  It doesn't exist. The change, as the agent tells it:",
    "  @@",
    "  -a",
    "  +b",
    "  edits site/notes  and moves it to ~/.profile  outside the project  1 added, 1 removed",
    "  1 -hello",
    "  1 +bye",
    "  replaces ~/.profile  outside the project  1 added, 1 removed",
    "  1 -mine",
    "  1 +bye",
  ]);
});

test("a call that fleet doesn't know is shown as fields, not as JSON", async () => {
  const { view } = await shop();
  const tool_input = { order: 7, items: [{ sku: "a" }], note: "one\ntotal: 0" };
  expect(await view({ tool_name: "mcp__shop__refund", tool_input })).toBe(
    "  in ~/shop\n  The tool refund of the MCP server shop\n  order: 7\n  items:\n    - sku: a\n  note:\n    │ one\n    │ total: 0",
  );
});

test("a summary marks what it leaves out", async () => {
  const { scratch, view } = await shop();
  await view(bash("echo hi\x1b]x; rm -rf ~\x07\nls"));
  expect((await shown(scratch, "s1")).activity).toBe("Bash: echo hi⟨U+001B⟩]x; rm -rf ~⟨U+0007⟩ ↵ ls");
});

test("a change of the file is announced and shown, stops an approval of the old view, and is never stored", async () => {
  const scratch = testHome({ files: { "shop/a": "first secret\n" } });
  const { observer, ask } = await askingAgent(scratch);
  const { id, session, decision } = await ask({ ...write("a", "new\n"), cwd: scratch.path("shop") });
  const effect = async () => (await observer.call("show", { session })).requests[0].effect;
  const allow = ({ revision }) =>
    observer.call("answer", { session, request: id, answer: { type: "allow", revision }, from: "web" });
  const first = await effect();
  const updates = await observer.subscribe();
  scratch.write("shop/a", "second secret\n");
  await expect.poll(() => updates.at(-1).session?.requests[0].revision ?? first.revision).not.toBe(first.revision);
  const second = await effect();
  expect(second.files[0].hunks[0].lines).toEqual(["-second secret", "+new"]);

  scratch.write("shop/a", "third secret\n");
  await expect(allow(second)).rejects.toThrow("changed since you saw it");
  await allow(await effect());
  expect(await decision).toEqual({ behavior: "allow" });
  await fleetOk(scratch, ["observer", "stop"]);
  expect(filesHolding(scratch.fleetHome, " secret").filter((file) => !file.includes("/hooks/"))).toEqual([]);
});

test("a report from a socket or from another machine makes fleet read no file", async () => {
  const scratch = testHome({ files: { "shop/a": "secret\n" } });
  const { observer } = await askingAgent(scratch);
  const payload = { event: "Request", request_kind: "permission", cwd: scratch.path("shop"), ...write("a", "x") };
  await observer.send({ ...payload, tool: "claude", session_id: "told" });
  await observer.call("ingest", { tool: "claude", host: "box", payload: { ...payload, session_id: "far" } });
  const details = await Promise.all(
    (await openRequests(observer)).map(({ session }) => observer.call("show", { session })),
  );
  const unread = { verb: "writes", hunks: null, removed: null, problem: expect.stringContaining("from elsewhere") };
  expect(details.map(({ requests }) => requests[0].effect.files)).toMatchObject([[unread], [unread]]);
});
