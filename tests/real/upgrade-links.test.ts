// Two machines, of which one has release 0.1.0 and the other this version.
import { test as anyTest, expect } from "vitest";
import { bash, writeConfig } from "../support/requests.js";
import { standIn } from "../support/stand-in.js";
import { testHome } from "../support/test-home.js";
import { claude } from "./support/drivers/index.js";
import { hasFirstRelease } from "./support/first-release.js";
import { askThrough, installFleet } from "./support/installed-fleet.js";
import { say } from "./support/model/steps.js";
import { startSshd } from "./support/sshd.js";
import { createStage } from "./support/stage.js";

const test = anyTest.runIf(hasFirstRelease());

/** `here` has added `there` as devbox, where a stand-in agent has finished one turn and is in its second. */
async function linked(nearVersion: "old" | "new", farVersion: "old" | "new") {
  const [near, far] = [testHome(), testHome()];
  const [stage] = await Promise.all([createStage(far), startSshd(near, far)]);
  const [here, there] = [installFleet(near, nearVersion), installFleet(far, farVersion)];
  for (const scratch of [near, far]) writeConfig(scratch, { control: { enabled: true } });
  await there.ok("hooks", "install", "--yes", "--tools", "claude");
  await here.ok("host", "add", "devbox");
  const agent = standIn(far, "claude");
  await agent.hook("UserPromptSubmit", { prompt: "Fix the cart" });
  await agent.hook("Stop", { last_assistant_message: "Fixed." });
  await agent.hook("UserPromptSubmit", { prompt: "Ship it" });
  await expect.poll(() => here.json("ls")).toMatchObject([{ id: "devbox/claude:s1", link: "up", prompt: "Ship it" }]);
  return { here, there, agent, stage };
}

type Linked = Awaited<ReturnType<typeof linked>>;

async function expectAnswersToArrive({ here, agent }: Linked) {
  const first = await askThrough(here, agent, "git push");
  expect(await here.json("show", "devbox/shop")).toMatchObject({ requests: [{ detail: bash("git push").tool_input }] });
  await here.ok("allow", first.id);
  expect(await first.decision).toEqual({ behavior: "allow" });
  await first.finish();
  const second = await askThrough(here, agent, "npm publish");
  await here.ok("deny", second.id, "-m", "Not yet");
  expect(await second.decision).toMatchObject({ behavior: "deny", message: expect.stringContaining("Not yet") });
}

/** Starts a real agent in tmux on the far machine, and waits until it is seen to rest. */
async function startRestingAgent({ here, stage }: Linked) {
  const agent = await stage.start(claude);
  await agent.prompt("Greet me", [say("Hello.")]);
  const rests = async (lastMessage: string) => {
    await expect.poll(() => here.json("ls")).toContainEqual(expect.objectContaining({ state: "idle", lastMessage }));
    await agent.waitUntilIdle();
  };
  await rests("Hello.");
  return rests;
}

test("this version sees and answers a machine with 0.1.0, and says what that one can't do", async () => {
  const machines = await linked("new", "old");
  const { here, stage } = machines;
  const tooOld = { code: 1, stderr: expect.stringMatching(/older fleet.*\nUpgrade it there/) };
  const beyondIt = ["interrupt", "diff", "rename Release", "send Later --queue", "send Sooner --steer"];
  await Promise.all(
    beyondIt.map(async (line) => {
      const [command, ...rest] = line.split(" ");
      expect(await here.attempt(command, "devbox/shop", ...rest), line).toMatchObject(tooOld);
    }),
  );
  expect(await here.json("queue", "devbox/shop")).toEqual([]);
  expect(await here.attempt("log", "devbox/shop")).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/Fix the cart.*Fixed\..*Ship it/s),
    stderr: expect.stringContaining("older fleet"),
  });
  await expectAnswersToArrive(machines);

  const rests = await startRestingAgent(machines);
  stage.model.script("Reply", [say("Replied.")]);
  expect(await here.attempt("send", "devbox/project", "Reply", "--wait")).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/has started on it.*older fleet.*`fleet wait`/s),
  });
  await rests("Replied.");
  expect(await here.json("host", "list")).toMatchObject([{ connected: true, fault: null }]);
});

test("0.1.0 sees, answers and replies to a machine with this version", async () => {
  const machines = await linked("old", "new");
  const { here, there, agent, stage } = machines;
  // Rows with the fields and values that 0.1.0 has never heard of.
  await there.ok("rename", "shop", "Release");
  await expectAnswersToArrive(machines);
  await agent.hook("StopFailure", { error: "billing_error" });
  await expect.poll(() => here.json("ls")).toMatchObject([{ state: "failed", reason: "billing" }]);

  const rests = await startRestingAgent(machines);
  stage.model.script("Reply", [say("Replied.")]);
  await here.ok("send", "devbox/project", "Reply");
  await rests("Replied.");
  await here.ok("away", "on");
  expect(await there.ok("away")).toBe("on\n");
  expect(await here.json("host", "list")).toMatchObject([{ connected: true, fault: null }]);
});
