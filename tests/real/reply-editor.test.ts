import { expect, test } from "vitest";
import { fleet } from "../support/cli.js";
import { KEYS, openTerminal } from "../support/terminal.js";
import { claude } from "./support/drivers/index.js";
import { fail, say } from "./support/model/steps.js";
import { refusedFor, typingStage } from "./support/typing.js";

test("a reply is edited, kept, and reaches the model whole, and a script sends, waits and stops", async () => {
  const { scratch, model, session, idle, configure, journalled } = await typingStage(claude);
  await idle();
  const { id } = await session();
  scratch.program("my-editor", 'echo " and $1" >>"$2"');
  const terminal = await openTerminal(scratch, [], { env: { EDITOR: "my-editor more" } });
  const after = (keys: string, wanted: Parameters<typeof terminal.waitFor>[0]) => {
    terminal.press(keys);
    return terminal.waitFor(wanted);
  };
  await terminal.waitFor("r reply");
  await after("r", "keep the draft");
  await after("Fix th", "Fix th");
  await after("e cat", "the cat");
  await after("\x1b[Dr", "the cart");
  await after("\x1b[C\n", /cart\n *\n.*\n Enter send/);
  await after("Then test", /cart\n +Then test/);
  await after(KEYS.escape, "r reply");
  await after("r", "Then test");
  await after("\x07", "Then test and more");
  const reply = "Fix the cart\nThen test and more";
  model.script(reply, [say("Fixed.")]);
  await after(KEYS.enter, "has started on it");
  await expect.poll(() => model.requests.map(({ prompt }) => prompt)).toContain(reply);
  await idle();
  await terminal.waitFor("r reply");
  await after("r", "keep the draft");
  await after(KEYS.up, /To .*Fix the cart\n +Then test and more/);

  const answer = `${"A long answer. ".repeat(60)}The end.`;
  model.script("- from stdin", [say(answer)]);
  expect(await fleet(scratch, ["send", id, "-", "--wait"], { input: "- from stdin\n" })).toMatchObject({
    code: 0,
    stdout: `${answer}\n`,
  });
  await idle();
  model.script("- fails", [fail(400)]);
  expect(await fleet(scratch, ["send", "--wait", id, "--", "- fails"])).toMatchObject({
    ...refusedFor(/failed/),
    stdout: "",
  });
  expect(await fleet(scratch, ["wait", "--for", "idle", "failed", id])).toMatchObject({ code: 0, stdout: "failed\n" });
  for (const args of [
    ["answer", "nosuch", "--", "--force"],
    ["deny", "nosuch", "-m", "- no"],
  ])
    expect(await fleet(scratch, args)).toMatchObject(refusedFor(/No request nosuch/, 3));

  configure({ control: { enabled: false } });
  expect(await fleet(scratch, ["stop", id])).toMatchObject(refusedFor(/control.enabled/));
  configure();
  expect(await fleet(scratch, ["stop", id])).toMatchObject({ code: 0 });
  expect(journalled("SessionEnd").map(({ from }) => from)).toContain("command");
});
