import { describe, expect, test } from "vitest";
import { unlessBrief } from "./support/brief.js";
import { promisedActions } from "./support/documented-control.js";
import { claude, codex, copilot, gemini, grok, opencode, pi } from "./support/drivers/index.js";
import { fail, hold, say, shellWithApproval } from "./support/model/steps.js";
import { refusedFor, type TypingStage, typingStage } from "./support/typing.js";

async function afterFirstTurn(driver, steps = [say("Hello.")]) {
  const stage = await typingStage(driver);
  await stage.agent.prompt("Greet me", steps);
  await expect.poll(stage.cells).toEqual([expect.stringMatching(/idle\/done|failed/)]);
  await stage.idle();
  const { id } = await stage.session();
  return { ...stage, id, send: (text: string) => stage.fleet("send", id, text) };
}

const prompts = (stage: TypingStage) => stage.journalled("UserPromptSubmit").map(({ prompt }) => prompt?.trim());

describe.each([claude, pi, ...unlessBrief(codex, copilot, grok, opencode, gemini)])("$name", (driver) => {
  test("takes a reply after a failed turn and a finished one, however long, and an interrupt", async () => {
    const stage = await afterFirstTurn(driver, [fail(400)]);
    const lines = "First line\n\n  second; $(x) #{pane_id} 日本語\nthird";
    const replies = [
      ["Go \x1b[201~on\x03\x1b[31m\x7f", "Go on"],
      [lines.replace("\n", "\r\n"), lines],
      ...["Look at @", "It ends in \\", `${"A line\n".repeat(45)}The end`, `${"word ".repeat(380)}end`].map((text) => [
        text,
        text,
      ]),
    ];
    for (const [text, received] of replies) {
      expect(await stage.send(text)).toMatchObject({ code: 0, stderr: expect.stringContaining("has started") });
      expect(prompts(stage).at(-1)).toContain(received);
      await stage.idle();
    }
    expect(prompts(stage)).toHaveLength(replies.length + 1);
    expect(stage.journalled("Reply")).toMatchObject(replies.map(([, prompt]) => ({ prompt, from: "command" })));
    expect(stage.tmux.command("list-buffers")).toBe("");

    const thinking = hold("Let me think");
    stage.model.script("Think long", [thinking]);
    await stage.send("Think long");
    await stage.agent.pane.waitFor(driver.screen.busy);
    const byKeys = promisedActions(driver, ["Anywhere", "In tmux"], "at work").filter((action) => action !== "steer");
    await expect.poll(async () => (await stage.session()).actions).toEqual(byKeys);
    await expect.poll(() => thinking.state).toBe("holding");
    expect(await stage.fleet("interrupt", stage.id)).toMatchObject({ code: 0 });
    expect(await stage.cells()).toEqual(["idle/interrupted"]);
    await expect.poll(() => thinking.state).toBe("aborted");
  });
});

describe.each([claude, ...unlessBrief(codex, copilot)])("$name", (driver) => {
  test("gets no reply over a draft, in copy mode, at work, or as a command, and one at a time", async () => {
    const stage = await afterFirstTurn(driver);
    const { pane } = stage.agent;
    expect(await stage.send(" !touch shell.txt")).toMatchObject(refusedFor(/as a command/, 2));

    pane.paste("Q");
    await pane.waitFor(/[❯›]\sQ/);
    expect(await stage.send("Over it")).toMatchObject(refusedFor(/draft/));
    pane.press("Left");
    expect(await stage.send("Before it")).toMatchObject(refusedFor(/draft/));
    pane.press("Right", "BSpace");
    await pane.until("the draft to go", () => !pane.shows(/[❯›]\sQ/));

    const copying = await stage.before(
      "paste-buffer",
      () => stage.send("In copy mode"),
      () => stage.tmux.command("copy-mode", "-t", pane.id),
    );
    expect(copying).toMatchObject(refusedFor(/nothing was pasted/));
    expect(await stage.send("In copy mode")).toMatchObject(refusedFor(/copy mode/));
    stage.tmux.command("send-keys", "-t", pane.id, "-X", "cancel");
    expect(stage.tmux.command("list-buffers")).toBe("");

    stage.model.script("Just once", [hold()]);
    const clients = [stage.observer, await stage.observer.open()];
    const reply = { session: stage.id, text: "Just once", from: "dashboard" } as const;
    const results = await Promise.allSettled(clients.map(({ call }) => call("send", reply)));
    expect(results.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
    expect(await stage.send("At work")).toMatchObject(refusedFor(/at work/));
    expect(prompts(stage)).toEqual(["Greet me", "Just once"]);
  });

  test("gets no Enter when a dialog opens after the paste", async () => {
    const stage = await afterFirstTurn(driver);
    const { agent } = stage;
    // Before fleet's look at the paste, and then between that look and the Enter.
    for (const [word, why] of [
      ["capture-pane", /dialog.* pasted, but not sent/],
      ["send-keys", /last moment.* pasted, but not sent/],
    ] as const) {
      const text = `Race the ${word}`;
      const thinking = hold();
      stage.model.script(text, [thinking, shellWithApproval("touch approved.txt")]);
      const result = await stage.before(
        word,
        () => stage.send(text),
        async () => {
          await agent.pane.waitFor(text);
          // The dialog opens only after the last of these presses, which would otherwise approve it.
          await agent.pane.pressUntil("Enter", "the model to be asked", () => thinking.state === "holding");
          thinking.release();
          await agent.waitForDialog("permission");
        },
        "paste-buffer",
      );
      expect(result).toMatchObject(refusedFor(why));
      await expect.poll(stage.cells).toEqual(["waiting/permission"]);
      expect(await stage.send("While it asks")).toMatchObject(refusedFor(/dialog is open/));
      await agent.deny();
      await stage.idle();
      expect(stage.made("approved.txt")).toBe(false);
    }
  });
});
