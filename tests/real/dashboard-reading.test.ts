import { expect, test } from "vitest";
import { createRepository } from "../support/git.js";
import { CLOSING_QUESTION, LONG_ANSWER } from "../support/long-answer.js";
import { fleetOk, startObserver } from "../support/observer.js";
import { KEYS, openTerminal } from "../support/terminal.js";
import { testHome } from "../support/test-home.js";
import { claudeTranscript, talkingAgent } from "../support/transcripts.js";
import { claude } from "./support/drivers/index.js";
import { edit, say } from "./support/model/steps.js";
import { observedStage } from "./support/state-table.js";

async function reading() {
  const scratch = testHome();
  await fleetOk(scratch, ["hooks", "install", "--yes", "--tools", "claude"]);
  createRepository(scratch, "shop", { "cart.ts": "one\ntwo\n" })(
    "checkout",
    "-qb",
    "someone/feature/PAY-1234-move-the-cart",
  );
  const agent = talkingAgent(scratch, { cwd: scratch.path("shop") });
  const observer = await startObserver(scratch);
  const terminal = await openTerminal(scratch);
  /** Presses a key, and waits for what it brings. */
  const after = (keys: string, wanted: Parameters<typeof terminal.waitFor>[0]) => {
    terminal.press(keys);
    return terminal.waitFor(wanted);
  };
  return { scratch, agent, terminal, after, isSeen: async () => (await observer.list())[0].seen };
}

test("a long answer opens at its start, is searched and copied, and counts as seen at its end", async () => {
  const { agent, terminal, after, isSeen } = await reading();
  await agent.turn("Look", "Looked.", () => {
    agent.transcript.call("Bash", { command: "grep -r needle" }, "the \x1b]0;x\x07Needle is here");
    for (let index = 0; index < 900; index++) agent.transcript.call("Read", { file_path: `/f${index}` }, "");
  });
  await agent.turn("Move the cart", LONG_ANSWER, async () => {
    await agent.write("shop/cart.ts", "one\n2\n3\n");
    agent.transcript.call("Write", { file_path: "cart.ts", content: "one\n2\n3\n" }, "Written");
    agent.transcript.call("Bash", { command: "npm test" }, "58 passed");
  });
  await terminal.waitFor(/✓ shop:PAY-1234-mo… +\d+s +Look +Should I drop the old table\? +\+2 -1/);

  const opened = await after(" ", "src/cart/index.ts");
  expect(opened).toMatch(
    /─\n ❯ ▸ 2 calls: 1 edit, 1 command\n\n Claude .*\n {3}Summary\n {3}I moved the cart to SQLite and/,
  );
  expect(opened).not.toContain("Why fleet believes");
  await after("o", /❯ +▸ ✓ Write cart.ts +\+3 -0/);
  await after("o", /2 \+2\n/);
  await after(KEYS.tab, /❯ +▸ ✓ Bash: npm test/);
  await after("o", "│ 58 passed");
  await after("c", "6000 characters");
  expect(terminal.raw()).toContain(`\x1b]52;c;${Buffer.from(LONG_ANSWER).toString("base64")}\x07`);

  await after("/", "search");
  await after("needle is\r", "│ the Needle is here");
  await after("n", "No earlier match.");
  await after(KEYS.escape, (screen) => !screen.includes("/needle"));
  await after("e", /Why fleet believes this[\s\S]*Stop from a hook/);
  await after("e", "Needle");
  expect(await isSeen()).toBe(false);
  await after("G", CLOSING_QUESTION);
  await expect.poll(isSeen).toBe(true);
});

test("it follows a turn as it goes, stays put once scrolled up, and opens a subagent", async () => {
  const { scratch, agent, terminal, after, isSeen } = await reading();
  await agent.turn("Move the cart", LONG_ANSWER);
  await terminal.waitFor("✓ shop");
  await after(" ", "Summary");
  await after("G", "IDLE");
  await agent.begin("Count them");
  const finish = agent.transcript.call("Agent", { description: "Count" }, undefined, { agentId: "a1" });
  await terminal.waitFor(/Count them\n\n.*● Agent: Count/);
  const helper = claudeTranscript(scratch, "", ".claude/projects/shop/5e551011-aaaa/subagents/agent-a1.jsonl");
  helper.prompt("Count the carts");
  helper.answer("There are nine.");
  finish("Nine");
  await terminal.waitFor("✓ Agent: Count");
  await after("o", /Task .*\n +Count the carts\n\n Subagent .*\n +There are nine./);
  await after(KEYS.escape, "Count them");
  await agent.finish("Nine carts.");
  await terminal.waitFor(/DONE[\s\S]*Nine carts./);
  // Nobody has pressed a key since, so nobody may be there.
  expect(await isSeen()).toBe(false);

  const scrolled = await after("g", /lines 1-\d+ of/);
  await agent.turn("Again", "Still nine.");
  const later = await terminal.waitFor(
    (screen) => /of \d+/.exec(screen)[0] !== /of \d+/.exec(scrolled)[0] && screen.includes("DONE"),
  );
  expect(later.split("\n").slice(2, 20)).toEqual(scrolled.split("\n").slice(2, 20));
  await after("R", "Name: Move the cart");
  terminal.press("\x15");
  await after("Carts\r", /PAY-1234\S+ +Carts /);
});

test("a reply from the changes quotes the file and line, and reaches the agent", async () => {
  const stage = await observedStage();
  createRepository(stage.scratch, "project", { "a.txt": "" });
  const [agent, terminal] = await Promise.all([stage.start(claude), openTerminal(stage.scratch)]);
  await agent.prompt("Write it", [edit(`${stage.project}/new.txt`, "first\nsecond\n"), say("Written.")]);
  await terminal.waitFor(/Written. +\+2 -0[\s\S]*r reply/);
  await agent.waitUntilIdle();
  terminal.press("D");
  await terminal.waitFor(/❯ ● new.txt +\+2 -0 +new[\s\S]*2 \+second/);
  terminal.press("G");
  await terminal.waitFor("❯ 2 +second");
  terminal.press("r");
  await terminal.waitFor("In new.txt:2 (`second`):");
  stage.model.script("Why this?", [say("Because.")]);
  terminal.press("Why this?\r");
  await agent.pane.waitFor("Because.");
  expect(await stage.observer.list()).toMatchObject([{ prompt: "In new.txt:2 (`second`): Why this?" }]);
});

test("a search reaches a match far back, and following goes on past a long message", async () => {
  const { agent, terminal, after } = await reading();
  for (let turn = 0; turn < 300; turn++) {
    agent.transcript.prompt(`Turn ${turn}`);
    agent.transcript.answer(turn === 150 ? "A ZEBRA here." : "Nothing.");
  }
  await agent.begin("Go on");
  await terminal.waitFor("shop");
  await after(" ", /You .*\n +Go on/);
  agent.transcript.answer(LONG_ANSWER);
  await terminal.waitFor("I moved the cart");
  agent.transcript.call("Bash", { command: "make" }, "made");
  await agent.finish("All &lt;done&gt;.");
  await terminal.waitFor("All <done>.");
  await after("/", "search");
  expect(await after("zebra\r", "A ZEBRA here.")).toContain("Turn 150");
});

test("the cursor stays on its line while the changes grow", async () => {
  const { agent, terminal, after } = await reading();
  await agent.begin("Change it");
  await agent.write("shop/z.txt", "last\n");
  await terminal.waitFor("shop");
  await after("D", "+last");
  await after("G", /❯.*\+last/);
  await agent.write("shop/b.txt", "1\n2\n");
  expect(await terminal.waitFor("b.txt")).toMatch(/❯.*\+last/);
});
