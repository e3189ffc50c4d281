import { alertLine, alertOf } from "@fleet/hook-client/internal";
import { NotifyFile } from "@fleet/protocol";
import { expect, test } from "vitest";
import { fleet } from "../support/cli.js";
import { notifications } from "../support/notifications.js";
import { fleetOk, listed, shown, startObserver } from "../support/observer.js";
import { bash } from "../support/requests.js";
import { openTerminal } from "../support/terminal.js";
import { testHome } from "../support/test-home.js";

test("the help groups the commands by job, and a slip gets a suggestion", async () => {
  const scratch = testHome();
  const help = await fleetOk(scratch, ["--help"]);
  expect(help).toMatch(/^Answer and reply: +fleet send .*\n {2}fleet allow +\w/m);
  expect(help.split("\n").filter((line) => line.length > 80)).toEqual([]);
  expect(await fleetOk(scratch, ["help", "send"])).toBe(await fleetOk(scratch, ["send", "--help"]));
  const slips = [
    [["histroy"], "Did you mean `fleet history`?"],
    [["exec", "make", "test"], "`fleet exec -- make test`"],
    [["run", "work", "-p", "Hello"], "Put -- before the words that are meant for the agent"],
    [["hooks", "instal"], "Did you mean `install`?"],
    [["config", "set", "control.enable", "true"], "Did you mean control.enabled?"],
    [
      ["usage", "--by", "modle"],
      '--by takes day, project, agent, tool, model or session, not "modle".\nDid you mean `model`?',
    ],
    [["allow"], "An argument is missing. It takes `fleet allow <request>`."],
    [["send", "shop", "Commit", "it"], "`fleet send <session> [text]`. Put words that belong together in quotes."],
    [["worktree", "remove"], "It takes list or prune."],
    [["zzzzzz"], "Add --help"],
  ];
  for (const [args, hint] of slips)
    expect(await fleet(scratch, args)).toMatchObject({ code: 2, stderr: expect.stringContaining(hint) });
});

test("ls prints the word for a state that the screen has, and --state takes it", async () => {
  const scratch = testHome();
  const observer = await startObserver(scratch);
  const event = (session_id: string, name: string) => ({ event: name, session_id, cwd: `/src/${session_id}` });
  await observer.send(event("shop", "UserPromptSubmit"), event("docs", "UserPromptSubmit"), event("docs", "Stop"));
  expect(await fleetOk(scratch, ["ls"])).toMatch(/docs +claude +done .*\nshop +claude +working /);
  const names = async (state: string) => (await listed(scratch, "--state", state)).map(({ name }) => name);
  expect(await Promise.all(["done", "working", "thinking", "idle"].map(names))).toEqual([
    ["docs"],
    ["shop"],
    ["shop"],
    ["docs"],
  ]);
});

test("a call's time leaves out the user's wait", async () => {
  const scratch = testHome();
  const observer = await startObserver(scratch);
  const start = Date.now() - 600_000;
  const at = (seconds: number, event: string, fields = {}) => ({
    event,
    session_id: "s1",
    timestamp: start + seconds * 1000,
    ...fields,
  });
  const call = { ...bash("make"), tool_use_id: "t1" };
  const request = { ...call, request_kind: "permission", request_id: "r1" };
  await observer.send(at(0, "UserPromptSubmit"), at(1, "PreToolUse", call), at(2, "Request", request));
  expect(await fleetOk(scratch, ["show", "s1"])).toMatch(/… +Bash: make$/m);
  await observer.send(at(302, "RequestResolved", { request_id: "r1" }), at(310, "PostToolUse", call));
  expect((await shown(scratch, "s1")).turns[0].calls).toMatchObject([{ waited: 300_000 }]);
  expect(await fleetOk(scratch, ["show", "s1"])).toContain("Bash: make (9s)");
});

test("no alert comes for the request that the user is looking at in the dashboard", async () => {
  const scratch = testHome();
  const observer = await startObserver(scratch);
  const event = (name: string, session_id: string, fields = {}) => ({
    event: name,
    session_id,
    cwd: `/src/${session_id}`,
    ...fields,
  });
  const asks = (id: string) => event("Request", id, { request_kind: "permission", ...bash(`make ${id}`) });
  await observer.send(event("UserPromptSubmit", "shop"), event("UserPromptSubmit", "docs"));
  const connection = await observer.open();
  const attend = (session: string, age: number) =>
    connection.call("attend", { openedAt: 1, env: {}, shows: { session, pressedAt: Date.now() - age } });
  await attend("claude:shop", 0);
  await observer.send(asks("shop"), asks("docs"));
  await expect.poll(() => notifications(scratch)).toMatchObject([{ body: "Allow? Bash: make docs" }]);
  await attend("claude:site", 60_000);
  await observer.send(asks("site"));
  await expect.poll(() => notifications(scratch).map(({ body }) => body.split(" ").at(-1))).toEqual(["docs", "site"]);
});

test("at 80 columns an alert keeps the command and shortens the name", () => {
  const need = {
    reason: "permission",
    text: "Bash: git push --force-with-lease origin",
    session: null,
    tool: null,
    project: "",
    branch: null,
    cwd: null,
  };
  const lineOf = (name: string, width: number) =>
    alertLine(alertOf({ ...need, name }, "need", NotifyFile.parse({})), width);
  expect(lineOf("payments-service:feature/retry-failed-webhooks-v2", 80)).toBe(
    `fleet: payments-service:fe…s-v2. Allow? ${need.text}`,
  );
  expect(lineOf("shop", 80)).toBe(`fleet: shop needs permission. Allow? ${need.text}`);
});

test("the detail takes the rows that a short list leaves", async () => {
  const scratch = testHome();
  const observer = await startObserver(scratch);
  const command = Array.from({ length: 8 }, (_, line) => `echo line-${line}`).join("\n");
  await observer.send({
    event: "Request",
    request_kind: "permission",
    session_id: "s1",
    cwd: "/src/shop",
    ...bash(command),
  });
  const terminal = await openTerminal(scratch, [], { columns: 80, rows: 24 });
  expect(await terminal.waitFor(/^ +(\$ )?echo line-7/m)).not.toContain("more lines");
});
