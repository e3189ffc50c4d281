import { expect, test } from "vitest";
import { run } from "../support/cli.js";
import { notifications } from "../support/notifications.js";
import { fleetOk } from "../support/observer.js";
import { openTerminal } from "../support/terminal.js";
import { testHome } from "../support/test-home.js";
import { unlessBrief } from "./support/brief.js";
import { claude, codex, copilot, gemini, grok, opencode, pi } from "./support/drivers/index.js";
import { fail, say, shell, subagent } from "./support/model/steps.js";
import { countedAndServed } from "./support/served.js";
import { createStage } from "./support/stage.js";
import { observedStage } from "./support/state-table.js";

const withArgs =
  (driver, ...args: string[]) =>
  (prompt: string) => [...driver.headless(prompt), ...args];
const codexAgain = (verb: string, id: string) => (prompt: string) => [
  ...codex.headless(prompt).slice(0, -1),
  verb,
  id,
  prompt,
];

/** The command lines that resume a session and, where there is one, that fork it. */
const AGAIN = {
  claude: (id) => [withArgs(claude, "--resume", id), withArgs(claude, "--resume", id, "--fork-session")],
  codex: (id) => [codexAgain("resume", id), codexAgain("fork", id)],
  copilot: (id) => [withArgs(copilot, `--resume=${id}`)],
  gemini: (id) => [withArgs(gemini, "--resume", id)],
  grok: (id) => [withArgs(grok, "--resume", id), withArgs(grok, "--resume", id, "--fork-session")],
  opencode: (id) => [withArgs(opencode, "-s", id), withArgs(opencode, "-s", id, "--fork")],
  pi: (id) => [withArgs(pi, "--session", id), withArgs(pi, "--fork", id)],
};

test.each([claude, codex, ...unlessBrief(copilot, gemini, grok, opencode, pi)])(
  "$name: with no hooks, its session is found and read, and a subagent, a resume and a fork each count once",
  async (driver) => {
    const stage = await createStage(testHome());
    const { scratch, project } = stage;
    const history = async (...words: string[]) => JSON.parse(await fleetOk(scratch, ["history", ...words, "--json"]));
    const helping = driver === pi ? [] : [subagent("Count them", [say("Nine.")])];
    await stage.headless(driver, "Move the Größe field", [
      shell("echo hidden-output"),
      ...helping,
      say("Moved it."),
      say("Moved it."),
    ]);
    const [counted, served] = await countedAndServed(stage);
    expect(counted).toEqual(served);
    const found = await history("GRÖSSE");
    expect(found).toMatchObject([
      { tool: driver.tool, cwd: project, project: "project", match: expect.stringContaining("Größe") },
    ]);
    expect([await history(), await history("hidden-output")]).toMatchObject([[{ id: found[0].id }], []]);
    expect(await fleetOk(scratch, ["last", found[0].id])).toBe("Moved it.\n");

    for (const [index, command] of AGAIN[driver.tool](found[0].sessionId).entries()) {
      stage.model.script(`Go on ${index}`, [say(`Went on ${index}.`)]);
      const [program, ...args] = command(`Go on ${index}`);
      const { stderr } = await run(scratch, program, args, { cwd: project, env: stage.prepare(driver) });
      expect(await history(`went on ${index}`), stderr).toMatchObject([{ matchIn: "answer" }]);
      expect(await history()).toHaveLength(index + 1);
      const [now, all] = await countedAndServed(stage);
      expect(now).toEqual(all);
    }
  },
  180_000,
);

const titles = ({ scratch }) =>
  notifications(scratch)
    .map(({ title }) => title)
    .filter((title) => title.includes("has used"));
const inSeconds = (seconds: number) => Math.floor(Date.now() / 1000) + seconds;

test("Claude Code's mod reports its context, its cost and a subscription's limits", async () => {
  const stage = await observedStage();
  const resets = inSeconds(3600);
  const unified = {
    status: "allowed",
    "5h-utilization": "0.92",
    "5h-reset": resets,
    "7d-utilization": "0.4",
    "7d-reset": resets + 86_400,
  };
  for (const [name, value] of Object.entries(unified))
    stage.model.headers[`anthropic-ratelimit-unified-${name}`] = String(value);
  const agent = await stage.start(claude, { env: { ANTHROPIC_AUTH_TOKEN: "", CLAUDE_CODE_OAUTH_TOKEN: "dummy-key" } });
  await agent.prompt("Greet me", [say("Hello.")]);
  const windows = [
    { name: "5h", usedPercent: 92, resetsAt: resets * 1000 },
    { name: "7d", usedPercent: 40 },
  ];
  const usage = { contextTokens: 4100, contextWindow: 1_000_000, cost: expect.closeTo(0.0014, 2) };
  await expect.poll(stage.observer.list).toMatchObject([{ usage, limits: { account: "claude", windows } }]);
  await expect.poll(() => titles(stage)).toEqual(["fleet: claude has used 92% of its 5h limit"]);
});

test("Codex's limits show and alert once, and a prompt for a session that has hit one waits for the reset", async () => {
  const stage = await observedStage();
  const { scratch, model, observer } = stage;
  await fleetOk(scratch, ["config", "set", "control.enabled", "true", "--yes"]);
  const [agent, dashboard] = await Promise.all([
    stage.start(codex),
    openTerminal(scratch, [], { columns: 120, rows: 30 }),
  ]);
  async function turnWith(percent: number, resets: number) {
    const window = { "used-percent": percent, "window-minutes": 300, "reset-at": resets };
    for (const [name, value] of Object.entries(window)) model.headers[`x-codex-primary-${name}`] = String(value);
    await agent.prompt(`At ${percent}`, [say("Fine.")]);
    await expect
      .poll(observer.list)
      .toMatchObject([{ reason: "done", limits: { windows: [{ usedPercent: percent }] } }]);
    // Codex offers a cheaper model when a limit is near.
    if (!agent.pane.shows(codex.screen.input)) agent.pane.press("Escape");
  }
  await turnWith(91, inSeconds(3600));
  await dashboard.waitFor(/codex 5h 91%, resets .*\d\d:\d\d[\s\S]*context 0%, <\$0\.01/);
  expect(JSON.parse(await fleetOk(scratch, ["status", "--format", "json"])).limits).toMatchObject([
    { account: "codex", windows: [{ name: "5h" }] },
  ]);

  const resets = inSeconds(15);
  await turnWith(100, resets);
  await agent.prompt("One more", [fail(429)]);
  await dashboard.waitFor(/rate limited until .*\d\d:\d\d/);
  model.script("After the reset", [say("Back again.")]);
  expect(await fleetOk(scratch, ["send", "project", "After the reset", "--at-reset", "--wait"])).toBe("Back again.\n");
  expect((await observer.list())[0].turnStartedAt).toBeGreaterThanOrEqual(resets * 1000);
  expect(titles(stage)).toEqual(["fleet: codex has used 91% of its 5h limit"]);
});
