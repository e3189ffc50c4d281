import { describe, expect, test } from "vitest";
import { fleet } from "../support/cli.js";
import { shown, startObserver } from "../support/observer.js";
import { until } from "../support/until.js";
import { IS_BRIEF } from "./support/brief.js";
import { channelStage, PATIENT } from "./support/channels.js";
import { promisedActions, WITH_CHANNEL } from "./support/documented-control.js";
import { copilot } from "./support/drivers/index.js";
import { hold, say } from "./support/model/steps.js";
import { refusedFor } from "./support/typing.js";

const holding = (step) => until("the model to be asked", () => step.state === "holding");
const times = (text: string, part: string) => text.split(part).length - 1;

describe.each(WITH_CHANNEL)("$name on a plain pty", (driver) => {
  test("takes replies, a queue, a steer and an interrupt, and keeps its user's draft", async () => {
    const stage = await channelStage();
    const { agent, id, first, send, session, becomes } = await stage.open(driver);
    expect((await session()).actions).toEqual(promisedActions(driver, ["Anywhere"], "at rest"));
    agent.pane.paste("half typed");
    await agent.pane.waitFor("half typed");

    // A reply, from stdin, with a turn that is over at once.
    const lines = "Reply one\n\n  with $(x) 日本語";
    const answer = `A **long** answer. ${"More words. ".repeat(80)}The end.`;
    stage.model.script("Reply one", [say(answer)]);
    expect(await fleet(stage.scratch, ["send", id, "-", "--wait"], { input: lines })).toMatchObject({
      code: 0,
      stdout: `${answer}\n`,
    });
    expect(stage.sentWith("Reply one")).toContain(JSON.stringify(lines).slice(1, -1));

    // The queue keeps its order, and outlasts the observer.
    const thinking = hold();
    expect(await send("Think long", [thinking, say("Thought.")])).toMatchObject({ code: 0 });
    await holding(thinking);
    await becomes("thinking");
    expect((await session()).actions).toEqual(promisedActions(driver, ["Anywhere"], "at work"));
    expect(await send("Too soon", [])).toMatchObject(refusedFor(/at work.*--queue/s));
    const waited = send("Queued one", [say("First answer.")], "--queue", "--wait");
    await expect.poll(async () => (await session()).queued, PATIENT).toBe(1);
    await send("Queued and removed", [], "--queue");
    await send("Queued two", [say("Second answer.")], "--queue");
    const [, removed] = await stage.queued();
    expect(await stage.fleet("queue", "--remove", removed.id)).toMatchObject({ code: 0 });
    await stage.observer.kill();
    thinking.release();
    await agent.pane.waitFor("Thought.");
    await startObserver(stage.scratch);
    expect(await waited).toMatchObject({ code: 0, stdout: "First answer.\n" });
    await expect.poll(async () => (await session()).lastMessage, PATIENT).toBe("Second answer.");
    expect(stage.asked()).toEqual([first, "Reply one", "Think long", "Queued one", "Queued two"]);
    expect(await stage.queued()).toEqual([]);

    // A steer enters the running turn.
    const step = stage.gate("first-job");
    await send("Run one job", [step.step]);
    await step.started();
    const steered = send("Steer left", [say("Steered.")], "--steer", "--wait");
    await expect.poll(() => stage.journalled("Reply").at(-1).prompt, PATIENT).toBe("Steer left");
    await until(
      "the agent to have it",
      async () =>
        (await stage.queued()).length > 0 ||
        (await session()).prompt !== "Run one job" ||
        stage.journalled("UserPromptSubmit").at(-1).prompt === "Steer left",
    );
    step.open();
    expect(await steered).toMatchObject({ code: 0, stdout: "Steered.\n" });
    // Copilot moves the command to the background, and its end begins a turn with no prompt.
    const turns = async () => (await shown(stage.scratch, id)).turns;
    if (driver === copilot)
      await until("that turn to end", async () => (await turns()).find(({ prompt, endedAt }) => !prompt && endedAt));
    expect((await turns()).flatMap(({ prompt }) => prompt ?? []).slice(-2)).toEqual(["Queued two", "Run one job"]);

    // An interrupt ends the command, and the queue waits for the user.
    const job = stage.gate("second-job");
    await send("Run another job", [job.step]);
    await job.started();
    await becomes("active");
    await send("After the interrupt", [say("Resumed.")], "--queue");
    expect(await stage.fleet("interrupt", id)).toMatchObject({
      code: 0,
      stderr: expect.stringMatching(/was interrupted\. Its queue waits/),
    });
    await becomes("idle/interrupted");
    await expect.poll(job.isRunning, PATIENT).toBe(false);
    expect((await turns()).at(-1).calls.at(-1).result).not.toBe("ok");
    expect(await stage.queued()).toMatchObject([{ text: "After the interrupt", held: "The turn was interrupted." }]);
    expect(stage.asked().at(-1)).toBe("Run another job");
    expect(await stage.fleet("queue", id, "--resume")).toMatchObject({ code: 0 });
    await expect.poll(async () => (await session()).lastMessage, PATIENT).toBe("Resumed.");

    const whole = stage.sentWith("After the interrupt");
    for (const text of ["Reply one", "Queued one", "Queued two", "Steer left"])
      expect(times(whole, text), text).toBe(1);
    expect(whole).not.toMatch(/half typed|Too soon|Queued and removed/);
    expect(agent.pane.text()).toContain("half typed");
    expect(stage.journalled("InterruptSent")).toMatchObject([{ from: "command" }]);
    expect(stage.journalled("Queue").map(({ reason, from }) => `${reason} ${from}`)).toEqual(
      ["added", "added", "added", "removed", "added", "resumed"].map((reason) => `${reason} command`),
    );
  }, 180_000);

  test.skipIf(IS_BRIEF && !["claude", "codex"].includes(driver.tool))(
    "two sessions in one folder never get each other's words",
    async () => {
      const stage = await channelStage();
      const one = await stage.open(driver);
      const two = await stage.open(driver);
      const thinking = hold();
      await one.send("One thinks", [thinking]);
      await holding(thinking);
      await one.send("For one", [say("Answer for one.")], "--queue");
      expect(await two.send("For two", [say("Answer for two.")], "--wait")).toMatchObject({
        stdout: "Answer for two.\n",
      });
      expect(await stage.fleet("interrupt", two.id)).toMatchObject(refusedFor(/not at work/));
      expect(thinking.state).toBe("holding");
      expect(await stage.fleet("interrupt", one.id)).toMatchObject({ code: 0 });
      await one.becomes("idle/interrupted");
      await stage.fleet("queue", "--resume");
      await one.agent.pane.waitFor("Answer for one.");
      await two.agent.pane.waitFor("Answer for two.");
      for (const [mine, other, text] of [
        [one, two, "For one"],
        [two, one, "For two"],
      ] as const) {
        expect(stage.sentWith(text)).toContain(mine.first);
        expect(stage.sentWith(text)).not.toContain(other.first);
        expect(other.agent.pane.text()).not.toContain(text);
      }
    },
  );
});
