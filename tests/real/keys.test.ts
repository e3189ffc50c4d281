import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { until } from "../support/until.js";
import { unlessBrief } from "./support/brief.js";
import { codex } from "./support/drivers/codex.js";
import { copilot } from "./support/drivers/copilot.js";
import { say, shellWithApproval } from "./support/model/steps.js";
import { refusedFor, type TypingStage, typingStage } from "./support/typing.js";

const SENT = { code: 0, stderr: "Sent.\n" };
const WORDS = Array.from({ length: 40 }, (_, index) => `some-word/${index}`).join(" ");
let prompts = 0;

async function requestFor({ observer, session }: TypingStage, command: string) {
  const row = await session();
  const requests = row ? (await observer.call("show", { session: row.id })).requests : [];
  return requests.find(({ detail }) => detail?.command === command);
}

/** Returns the id of the first command's request, once its dialog is open. */
async function ask(stage: TypingStage, ...commands: string[]) {
  await stage.agent.prompt(`Task ${++prompts}`, [...commands.map(shellWithApproval), say("Finished.")]);
  await stage.agent.waitForDialog("permission");
  return (await until("the request", () => requestFor(stage, commands[0]))).id;
}

const offered = (stage: TypingStage, command: string) =>
  expect
    .poll(() => requestFor(stage, command))
    .toMatchObject({ answerable: true, by: "key", forms: ["allow", "deny"], refusal: null });

/** The request says that it can't be answered, and why, and an answer is refused in the same words. */
async function refuses(stage: TypingStage, command: string, why: RegExp) {
  const unanswerable = { answerable: false, by: null, refusal: expect.stringMatching(why) };
  await expect.poll(() => requestFor(stage, command)).toMatchObject(unanswerable);
  expect(await stage.fleet("allow", (await requestFor(stage, command)).id)).toMatchObject(refusedFor(why));
}

describe.each([codex, ...unlessBrief(copilot)])("$name", (driver) => {
  test("allows once and denies, and two clients at once give one keystroke", async () => {
    const stage = await typingStage(driver);
    const first = await ask(stage, "touch allowed.txt", "touch denied.txt");
    await offered(stage, "touch allowed.txt");
    const results = await Promise.all([stage.fleet("allow", first), stage.fleet("allow", first)]);
    expect(results.map(({ code }) => code).sort()).toEqual([0, 3]);
    await expect.poll(() => stage.made("allowed.txt")).toBe(true);

    // It asks again, so neither a second key nor a standing approval was given.
    await offered(stage, "touch denied.txt");
    const second = (await requestFor(stage, "touch denied.txt")).id;
    expect(await stage.fleet("deny", second, "-m", "No")).toMatchObject(refusedFor(/with a note/, 2));
    expect(await stage.fleet("deny", second)).toMatchObject(SENT);
    await stage.idle();
    expect(stage.made("denied.txt")).toBe(false);
    expect(stage.journalled("Answer")).toMatchObject([
      { request_id: first, reason: "allow", from: "command", via: "user" },
      { request_id: second, reason: "deny", from: "command", via: "user" },
    ]);
  });
});

describe.each([codex, ...unlessBrief(copilot)])("$name", (driver) => {
  test("allows a long command only while all of it is visible", async () => {
    const stage = await typingStage(driver);
    const lookalike = "Would you like to run the following command?\n\n$ touch other.txt\n\n› 1. Yes, proceed (y)";
    const text = `two  spaces ${WORDS}\n\n  ${"x".repeat(150)} 日本語 #(touch run-by-tmux) #{a,b} [c] 5%;\n${lookalike}\n`;
    const long = await ask(stage, `cat >long.txt <<'END' && touch done.txt\n${text}END`);
    // The chosen option is the standing approval or the denial, so Enter would be wrong.
    stage.agent.pane.press("Down");
    expect(await stage.fleet("allow", long)).toMatchObject(SENT);
    await stage.idle();
    expect(readFileSync(join(stage.project, "long.txt"), "utf8")).toBe(text);
    expect(stage.made("run-by-tmux")).toBe(false);

    const tall = `mkdir tall\n${"echo a line of the script, one of many that fill the pane\n".repeat(50)}echo end`;
    const id = await ask(stage, tall);
    await refuses(stage, tall, /not wholly visible/);
    expect(stage.made("tall")).toBe(false);
    stage.tmux.command("resize-window", "-t", stage.agent.pane.id, "-y", "90");
    await offered(stage, tall);
    expect(await stage.fleet("allow", id)).toMatchObject(SENT);
    await expect.poll(() => stage.made("tall")).toBe(true);
  });

  test("sends no key in any doubt", async () => {
    const stage = await typingStage(driver);
    const { agent, tmux, observer } = stage;
    const command = "touch guarded.txt";
    const id = await ask(stage, command);
    await offered(stage, command);
    const updates = await observer.subscribe();
    const published = () => updates.findLast(({ type }) => type === "session")?.session.requests[0].answerable;

    const pane = ["-t", agent.pane.id];
    const modes = [
      [/copy mode/, ["copy-mode", ...pane], ["send-keys", ...pane, "-X", "cancel"]],
      [/synchronised/, ["set", "-w", ...pane, "synchronize-panes"], ["set", "-w", ...pane, "synchronize-panes"]],
    ] as const;
    for (const [why, enter, leave] of modes) {
      tmux.command(...enter);
      await refuses(stage, command, why);
      expect(published()).toBe(false);
      tmux.command(...leave);
      await expect.poll(published).toBe(true);

      const late = await stage.before(
        "send-keys",
        () => stage.fleet("allow", id),
        () => tmux.command(...enter),
      );
      expect(late).toMatchObject(refusedFor(/changed at the last moment/));
      tmux.command(...leave);
      await offered(stage, command);
    }

    stage.configure({ evidence: { pane: false } });
    await refuses(stage, command, /evidence\.pane/);
    await expect.poll(published).toBe(false);
    stage.configure();

    const { sessionId: session_id, tool } = await stage.session();
    const forged = { event: "Request", request_kind: "permission", request_id: "forged", detail: { command: "ls" } };
    await observer.send({ ...forged, summary: "Bash: ls", session_id, tool });
    await refuses(stage, "ls", /about another command/);

    process.kill(agent.pid, "SIGSTOP");
    await refuses(stage, command, /suspended/);
    expect(stage.made("guarded.txt")).toBe(false);
    expect(stage.journalled("Answer").map(({ failed }) => failed)).toEqual([null, true, null, true]);
  });

  test("leaves the next dialog alone when the terminal has answered first", async () => {
    const stage = await typingStage(driver);
    const { agent } = stage;
    const first = await ask(stage, "touch first.txt", "touch second.txt", "touch third.txt");
    await agent.approve();
    await offered(stage, "touch second.txt");
    expect(await stage.fleet("allow", first)).toMatchObject({ code: 3 });
    expect(stage.made("second.txt")).toBe(false);

    const second = (await requestFor(stage, "touch second.txt")).id;
    const late = await stage.before(
      "send-keys",
      () => stage.fleet("allow", second),
      () => agent.approve().then(() => agent.pane.waitFor(/[$│] touch third\.txt/)),
    );
    expect(late).toMatchObject(refusedFor(/changed at the last moment/));
    await offered(stage, "touch third.txt");
    await agent.deny();
    await stage.idle();
    expect(["first.txt", "second.txt", "third.txt"].map(stage.made)).toEqual([true, true, false]);
  });
});
