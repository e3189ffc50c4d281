import { symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { createRepository } from "../support/git.js";
import { installHookScript } from "../support/hooks.js";
import { fleetOk, listed, startObserver } from "../support/observer.js";
import { standIn } from "../support/stand-in.js";
import { openTerminal } from "../support/terminal.js";
import { testHome } from "../support/test-home.js";

test("two live sessions that have edited a file in one checkout both say so once, until one ends", async () => {
  const scratch = testHome();
  createRepository(scratch, "shop", { "a.ts": "" })("worktree", "add", "-q", "../apart");
  symlinkSync(scratch.path("shop"), scratch.path("link"));
  installHookScript(scratch);
  const observer = await startObserver(scratch);
  let calls = 0;
  const [one, two, apart] = ["shop", "link", "apart"].map((folder) => {
    const agent = standIn(scratch, "claude", { session_id: `in-${folder}`, cwd: scratch.path(folder) });
    async function call(tool_name: string, file: string, end = "PostToolUse") {
      const tool_input = { file_path: scratch.path(`${folder}/${file}`), content: "x" };
      const fields = { tool_name, tool_input, tool_use_id: `call-${calls++}` };
      await agent.fire("PreToolUse", fields);
      await agent.fire(end, fields);
    }
    return { ...agent, call };
  });
  for (const agent of [one, two, apart]) {
    await agent.fire("UserPromptSubmit", { prompt: "Go" });
    await agent.call("Write", "../outside.md");
  }
  for (const file of ["a.ts", "b.ts", "c.ts"]) await one.call("Write", file);
  await apart.call("Write", "a.ts");
  await two.call("Read", "c.ts");
  await two.call("Write", "c.ts", "PostToolUseFailure");
  const collisions = async () =>
    Object.fromEntries((await listed(scratch)).map((each) => [each.sessionId, each.collisions]));
  expect(await collisions()).toEqual({});

  const terminal = await openTerminal(scratch, [], { columns: 100, rows: 24 });
  await terminal.waitFor("3 working");
  for (const file of ["a.ts", "a.ts", "b.ts"]) await two.call("Write", file);
  await terminal.waitFor((screen) => screen.match(/\[shares 2 files\]/g)?.length === 2);
  const expected = {
    "in-shop": [{ session: "claude:in-link", name: "link:main", files: ["a.ts", "b.ts"] }],
    "in-link": [{ session: "claude:in-shop", name: "shop:main", files: ["a.ts", "b.ts"] }],
  };
  expect(await collisions()).toEqual(expected);
  expect(await fleetOk(scratch, ["show", "in-shop"])).toContain("link:main has also edited a.ts, b.ts");
  await observer.stop();
  expect(await collisions()).toEqual(expected);

  await terminal.waitFor((screen) => !screen.includes("Reconnecting"));
  await two.fire("SessionEnd");
  await terminal.waitFor((screen) => !screen.includes("shares"));
});
