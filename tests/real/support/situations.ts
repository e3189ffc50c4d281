import type { Session } from "@fleet/protocol";
import { expect } from "vitest";
import type { Agent } from "./agent.js";
import type { alertingStage } from "./alerting-stage.js";
import { type Driver, pi } from "./drivers/index.js";
import { call, fail, hold, say, shell, shellWithApproval } from "./model/steps.js";
import { approving, blockingFirstStop, blockingPrompt } from "./own-hooks.js";
import type { Pane } from "./pane.js";
import { isAlive } from "./processes.js";

interface Setting extends Omit<Awaited<ReturnType<typeof alertingStage>>, "start"> {
  driver: Driver;
  /** These two are in tmux or on a plain pty, as the test has chosen. */
  start(launch?: { args?: string[]; env?: Record<string, string> }): Promise<Agent>;
  openPane(cwd?: string): Promise<Pane>;
  /** Requires the documented rows now, and returns them. */
  reached(): Promise<Session[]>;
  /** Waits until so many alerts have come. */
  alerted(count: number): Promise<unknown>;
  sessions(): Promise<Session[]>;
}

interface Situation {
  files?(tool: string): Record<string, string>;
  play(setting: Setting): Promise<unknown>;
}

const holding = ({ pane }: Agent, step) => pane.until("the model to be asked", () => step.state === "holding");

/** Types a line while the agent works, when its input box may look different. */
async function typeIn({ pane }: Pick<Agent, "pane">, line: string, key = "Enter") {
  pane.paste(line);
  await pane.waitFor(line);
  pane.press(key);
}

/** The agent ends a turn, and goes on by itself. */
async function goingOn(setting: Setting, begin: (agent: Agent, steps) => Promise<unknown>) {
  const agent = await setting.start();
  const second = hold();
  await begin(agent, [say("First part."), second, say("Second part.")]);
  await holding(agent, second);
  await setting.reached();
  return { agent, release: second.release };
}

async function asking(setting: Setting) {
  const agent = await setting.start();
  await agent.prompt("Greet me", [say("Hello.")]);
  await setting.alerted(1);
  const ask = async () => {
    await agent.prompt("Make a file", [shellWithApproval("touch file"), say("Made.")]);
    await setting.alerted(2);
  };
  return { agent, ask };
}

/** By their titles in docs/reference/states.md. Each plays on to its end. */
export const SITUATIONS: Record<string, Situation> = {
  "Your Stop hook blocks once": {
    files: blockingFirstStop,
    play: async (setting) => (await goingOn(setting, (agent, steps) => agent.prompt("Tidy up", steps))).release(),
  },
  "A goal's second turn": {
    async play(setting) {
      const { agent, release } = await goingOn(setting, (agent, steps) => {
        setting.model.script("Tidy up", steps);
        return agent.submit("/goal Tidy up");
      });
      await typeIn(agent, "/goal clear");
      await agent.pane.until("the goal to go", () => !agent.pane.shows("Pursuing goal"));
      release();
    },
  },
  "A prompt that was typed ahead": {
    async play(setting) {
      const { release } = await goingOn(setting, async (agent, [end, ...ahead]) => {
        const first = hold();
        await agent.prompt("Tidy up", [first, end]);
        await holding(agent, first);
        setting.model.script("Then test", ahead);
        await typeIn(agent, "Then test", setting.driver.tool === "codex" ? "Tab" : "Enter");
        await agent.pane.waitFor(/queued/i);
        first.release();
      });
      release();
    },
  },
  "Your hook blocks a prompt": {
    files: (tool) => blockingPrompt(tool, "Forbidden"),
    async play(setting) {
      const agent = await setting.start();
      await typeIn(agent, "Forbidden");
      await agent.pane.waitFor("Not that");
      await setting.reached();
      agent.pane.press("C-u");
      await agent.prompt("Allowed", [say("Fine.")]);
    },
  },
  "A workflow runs after the stop": {
    async play(setting) {
      const agent = await setting.start({ args: ["--allowedTools=Workflow"] });
      const job = setting.gate();
      setting.model.script("Count them", [job.step, say("Nine.")]);
      const script = 'export const meta = { name: "count", description: "Counts" };\nreturn await agent("Count them");';
      await agent.prompt("Use a workflow", [call("Workflow", { script }), say("Started."), say("Finished.")]);
      await Promise.all([job.started(), agent.pane.waitFor("Started.")]);
      await setting.reached();
      job.open();
    },
  },
  "A teammate works after the stop": {
    async play(setting) {
      const agent = await setting.start({ env: { CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS: "1" } });
      const [job, summing] = [setting.gate(), hold()];
      setting.model.script("Help out", [job.step, say("Helped.")]);
      const mate = call("Agent", { name: "helper", description: "Helper", prompt: "Help out" });
      await agent.prompt("Start a team", [mate, say("Handed over."), summing, say("Finished.")]);
      await Promise.all([job.started(), agent.pane.waitFor("Handed over.")]);
      await setting.reached();
      job.open();
      await holding(agent, summing);
      summing.release();
    },
  },
  "A command runs on in the background": {
    async play(setting) {
      const agent = await setting.start();
      setting.gate();
      await agent.prompt("Serve", [call("Bash", { command: "sh long-job", run_in_background: true }), say("Serving.")]);
      await agent.pane.waitFor("Serving.");
      expect(await setting.reached()).toMatchObject([{ background: ["sh long-job"] }]);
    },
  },
  "A second terminal on the session quits": {
    async play(setting) {
      const { agent, ask } = await asking(setting);
      const second = await setting.start({ args: ["--continue"] });
      await ask();
      await second.quit();
      expect(await setting.reached()).toMatchObject([{ pid: agent.pid }]);
      await agent.approve();
    },
  },
  "A headless run continues the session": {
    async play(setting) {
      const { agent, ask } = await asking(setting);
      await ask();
      await setting.headless(setting.driver, "Meanwhile", [shell("echo 1"), say("Aside.")], { args: ["--continue"] });
      expect(await setting.reached()).toMatchObject([{ pid: agent.pid, activity: "Bash: touch file" }]);
      await agent.approve();
    },
  },
  "A side question in mid-turn": {
    async play(setting) {
      const agent = await setting.start();
      const main = hold();
      await agent.prompt("Tidy up", [main, say("Tidy.")]);
      await holding(agent, main);
      setting.model.script("Quick one", [say("Quick answer.")]);
      await agent.submit("/side Quick one");
      await setting.alerted(1);
      await setting.reached();
      main.release();
    },
  },
  "Sent to the background, and attached": {
    async play(setting) {
      const { agent } = await asking(setting);
      await agent.submit("/bg");
      await agent.pane.waitFor(/claude attach \w+/);
      const pane = await setting.openPane();
      pane.run(/claude attach \w+/.exec(agent.pane.text())[0].split(" "));
      await pane.waitFor("Hello.");
      const [{ pid }] = await setting.reached();
      setting.scratch.defer(() => isAlive(pid) && process.kill(pid));
      if (pane.id.startsWith("%"))
        await expect.poll(async () => (await setting.sessions())[0].terminal?.id).toBe(pane.id);
      setting.model.script("Go on", [say("Went on.")]);
      await typeIn({ pane }, "Go on");
    },
  },
  "An agent runs another agent": {
    async play(setting) {
      const agent = await setting.start({ env: setting.prepare(pi) });
      const helping = hold();
      setting.model.script("Second opinion", [helping, say("Looks fine.")]);
      setting.scratch.write("project/ask", `${pi.headless("'Second opinion'").join(" ")} </dev/null`);
      await agent.prompt("Ask around", [shell("sh ask"), say("Asked.")]);
      await holding(agent, helping);
      const [parent, helper] = await setting.reached();
      expect(helper).toMatchObject({ tool: "pi", parent: parent.id });
      expect(parent.name).toBe("project");
      helping.release();
    },
  },
  "A question that doesn't stop the turn": {
    async play(setting) {
      const agent = await setting.start();
      const working = hold();
      const questions = [{ title: "Which colour?", options: ["Red", "Blue"] }];
      await agent.prompt("Paint it", [call("request_user_input_async", { questions }), working, say("Painted.")]);
      await holding(agent, working);
      expect(await setting.reached()).toMatchObject([{ activity: "Which colour?" }]);
      await setting.alerted(1);
      working.release();
      await expect.poll(setting.sessions).toMatchObject([{ state: "idle", question: "Which colour?" }]);
    },
  },
  "Your hook approves a call": {
    files: approving,
    async play(setting) {
      const agent = await setting.start();
      const job = setting.gate();
      await agent.prompt("Run it", [job.stepWithApproval, say("Ran.")]);
      await job.started();
      await setting.reached();
      job.open();
    },
  },
  "A headless run has finished": {
    async play(setting) {
      await setting.headless(setting.driver, "Tidy up", [say("Tidy.")]);
      await setting.reached();
      await expect.poll(setting.sessions).toMatchObject([{ reason: "done", ended: true }]);
    },
  },
  "A headless run has failed": {
    async play(setting) {
      await setting.headless(setting.driver, "Tidy up", [fail(400)]);
      await setting.reached();
      await expect.poll(setting.sessions).toMatchObject([{ reason: "api", ended: true }]);
    },
  },
  "Ctrl-Z in mid-turn": {
    async play(setting) {
      const agent = await setting.start();
      const thinking = hold();
      await agent.prompt("Tidy up", [thinking, say("Tidy.")]);
      await holding(agent, thinking);
      agent.pane.press("C-z");
      await agent.pane.waitFor("Stopped");
      expect(await setting.reached()).toMatchObject([{ activity: expect.stringContaining("Run fg") }]);
      await setting.alerted(1);
      agent.pane.run(["fg"]);
      await expect.poll(setting.sessions).toMatchObject([{ state: "thinking" }]);
      thinking.release();
    },
  },
  "A folder that isn't trusted": {
    async play(setting) {
      const { scratch, driver } = setting;
      // Codex asks only about a repository with settings of its own.
      scratch.write("other/.git/HEAD", "ref: refs/heads/main\n");
      scratch.write("other/.codex/config.toml", "");
      const pane = await setting.openPane(scratch.path("other"));
      pane.run(driver.interactive);
      await pane.waitFor(/this folder\?/);
      // A new agent has a moment to report before it is listed at all.
      await expect.poll(setting.sessions).toHaveLength(1);
      expect(await setting.reached()).toMatchObject([{ activity: "Do you trust this folder?" }]);
    },
  },
};
