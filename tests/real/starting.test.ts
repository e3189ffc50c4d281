import { spawn } from "node:child_process";
import { existsSync, lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { systemProcesses } from "@fleet/system";
import { expect, test } from "vitest";
import { fleetOk } from "../support/observer.js";
import { unlessBrief } from "./support/brief.js";
import { claude, codex, codexDaemon, copilot, gemini, grok, opencode, pi } from "./support/drivers/index.js";
import { say } from "./support/model/steps.js";
import { countedAndServed } from "./support/served.js";
import { startingStage } from "./support/starting.js";

const ODD_PROMPT = `--yolo it's "quoted" $(touch pwned) \`touch pwned\` #{pane_id} #(touch pwned);\n- a second line`;
const SLOW = { timeout: 60_000 };
const inJson = (text: string) => JSON.stringify(text).slice(1, -1);

test.each([claude, codex, copilot, gemini, grok, opencode, pi])(
  "$name starts with any prompt, and is resumed once, with its earlier turn",
  async (driver) => {
    const stage = await startingStage();
    const { model, command, rowOf, scratch } = stage;
    model.script("a second line", [say("The first answer.")]);
    const selector = await stage.open(driver, ["new", driver.tool, ODD_PROMPT]);
    expect(await command(["wait", selector, "--for", "done", "--timeout", "60s"])).toMatchObject({ code: 0 });
    expect(stage.sentWith("a second line")).toContain(inJson(ODD_PROMPT));
    expect(existsSync(join(stage.project, "pwned"))).toBe(false);
    const { id } = await rowOf(selector);
    const launches = scratch.path(".config/claude-code-fleet/launches");
    const isOpenToOthers = (name: string) => lstatSync(join(launches, name)).mode & 0o077;
    expect(readdirSync(launches, { recursive: true }).filter(isOpenToOthers)).toEqual([]);
    expect(stage.tmux.command("list-windows", "-F", "#{window_active} #{window_name}")).toMatch(/^1 .*\n0 project$/);

    await (await stage.attach(driver, selector)).quit();
    await expect.poll(async () => (await rowOf(selector)).state).toBe("offline");
    expect(await stage.open(driver, ["resume", selector])).toBe(id);
    expect((await command(["resume", id])).stderr).toContain("is still running");
    const agent = await stage.attach(driver, id);
    await agent.pane.waitFor("The first answer.");
    await agent.prompt("Pick it up again", [say("The second answer.")]);
    await expect
      .poll(stage.observer.list, SLOW)
      .toMatchObject([{ id, reason: "done", lastMessage: "The second answer." }]);
    expect(stage.sentWith("Pick it up again")).toContain("The first answer.");
    expect(JSON.parse(await fleetOk(scratch, ["history", "second answer", "--json"]))).toMatchObject([{ id }]);

    expect(await fleetOk(scratch, ["last", id])).toBe("The second answer.\n");

    await agent.quit();
    const [counted, served] = await countedAndServed(stage);
    expect(counted).toEqual(served);
    await expect.poll(() => readdirSync(launches)).toEqual([]);
    expect((await command(["restore", "--dry-run"])).stdout).toBe("");
  },
  240_000,
);

test.each([claude, ...unlessBrief(codex, grok, opencode, pi)])(
  "a fork of $name has the earlier turn and a row of its own, beside the live original",
  async (driver) => {
    const stage = await startingStage();
    stage.model.script("Name a colour", [say("Vermilion.")]);
    const first = await stage.open(driver, ["new", driver.tool, "Name a colour"]);
    await expect.poll(stage.cells, SLOW).toEqual(["idle/done"]);
    const fork = await stage.open(driver, ["resume", first, "--fork"]);
    const agent = await stage.attach(driver, fork);
    await agent.pane.waitFor("Vermilion.");
    await agent.prompt("Name another", [say("Ochre.")]);
    await expect.poll(async () => (await stage.rowOf(fork)).lastMessage, SLOW).toBe("Ochre.");
    expect(stage.sentWith("Name another")).toContain("Vermilion.");
    expect(await stage.rowOf(first)).toMatchObject({ state: "idle", lastMessage: "Vermilion." });
  },
  240_000,
);

test.each([
  { driver: codex, note: "They are on now", next: { state: "waiting" } },
  ...unlessBrief({
    driver: copilot,
    note: "Copilot resumes it that way",
    next: { reason: "done", lastMessage: "Ran it." },
  }),
])("$driver.name would keep --yolo by itself, and fleet's word on that is true", async ({ driver, note, next }) => {
  const stage = await startingStage();
  const selector = await stage.open(driver, ["new", driver.tool, "Say anything", "--yolo"]);
  await expect.poll(stage.cells, SLOW).toEqual(["idle/done"]);
  const { id } = await stage.rowOf(selector);
  await (await stage.attach(driver, id)).quit();
  await expect.poll(stage.cells).toEqual(["offline/exited"]);
  const { stderr } = await stage.command(["resume", id, "--", ...driver.interactive.slice(1)], stage.prepare(driver));
  expect(stderr).toContain(note);
  const job = stage.gate();
  job.open();
  await (await stage.attach(driver, id)).prompt("Run the job", [job.stepWithApproval, say("Ran it.")]);
  await expect.poll(() => stage.rowOf(id), SLOW).toMatchObject(next);
});

test("a plain Codex keeps its selector in the daemon, and is resumed there", async () => {
  const stage = await startingStage();
  // Its first run asks to review the hooks.
  await (await stage.start(codexDaemon)).quit();
  stage.model.script("Name a colour", [say("Vermilion.")]);
  const selector = await stage.open(codexDaemon, ["new", "codex", "Name a colour"]);
  await expect.poll(async () => (await stage.rowOf(selector)).lastMessage, SLOW).toBe("Vermilion.");
  await (await stage.attach(codexDaemon, selector)).quit();
  await expect.poll(async () => (await stage.rowOf(selector)).state).toBe("offline");
  const id = await stage.open(codexDaemon, ["resume", selector]);
  await (await stage.attach(codexDaemon, id)).prompt("Name another", [say("Ochre.")]);
  await expect
    .poll(() => stage.rowOf(id), SLOW)
    .toMatchObject({ lastMessage: "Ochre.", state: "idle", terminal: { kind: "tmux" } });
  expect(stage.sentWith("Name another")).toContain("Vermilion.");
});

test("Claude Code: its trust dialog is left to the user, a subcommand's name is a prompt, and the selector outlasts /clear and Ctrl-Z", async () => {
  const stage = await startingStage();
  stage.scratch.write("untrusted/README.md", "");
  stage.model.script("doctor", [say("No doctor here.")]);
  const selector = await stage.open(claude, ["new", "claude", "doctor", "--cwd", stage.scratch.path("untrusted")]);
  await expect
    .poll(() => stage.rowOf(selector))
    .toMatchObject({ state: "waiting", activity: "Do you trust this folder?" });
  const pane = stage.tmux.paneWith((await stage.rowOf(selector)).terminal.id);
  await pane.pressUntil("Down", "the choice to trust", () => pane.shows(/❯.*Yes/));
  await pane.pressUntil("Enter", "the answer", () => pane.shows("No doctor here."));
  const { id } = await stage.rowOf(selector);

  const agent = await stage.attach(claude, selector);
  pane.press("C-z");
  // It drops the keys that come while it suspends itself.
  await pane.pressUntil("x", "it to take keys again", () => pane.shows(/❯\sx/));
  await pane.pressUntil("C-u", "an empty input box", () => !pane.shows(/❯\sx/));
  await agent.clear();
  await agent.prompt("Greet me", [say("Hello.")]);
  await expect
    .poll(() => stage.rowOf(selector))
    .toMatchObject({ id: expect.not.stringMatching(id), lastMessage: "Hello." });
});

test("restore brings back the three sessions of a killed tmux server, and not the one that was quit", async () => {
  const stage = await startingStage();
  const { command, observer } = stage;
  const drivers = [claude, codex, pi, claude];
  const agents = [];
  for (const [index, driver] of drivers.entries()) {
    const agent = await stage.start(driver, { cwd: stage.scratch.path(`repo-${index}`) });
    await agent.prompt(`Task number ${index}`, [say(`Answer number ${index}.`)]);
    agents.push(agent);
  }
  await expect.poll(stage.cells, SLOW).toEqual(drivers.map(() => "idle/done"));
  const before = (await observer.list()).filter(({ name }) => name !== "repo-3").map(({ id }) => id);
  await agents[3].quit();
  // A server closes its panes first, and then waits for its clients. With a slow one, the agents end before it does.
  const server = Number(stage.tmux.command("display-message", "-p", "#{pid}"));
  const client = spawn("tmux", ["-S", stage.tmux.socket, "-C", "attach"], { env: stage.scratch.env });
  stage.scratch.defer(() => client.kill("SIGKILL"));
  await expect.poll(() => stage.tmux.command("list-clients")).not.toBe("");
  client.kill("SIGSTOP");
  // It also closes them one by one, so the first agent's last hook may run while the other panes are open.
  stage.tmux.command("kill-pane", "-t", agents[0].pane.id, ";", "run-shell", "-d", "0.2", ";", "kill-server");
  await expect.poll(async () => (await observer.list()).filter(({ ended }) => ended)).toHaveLength(4);
  expect(systemProcesses.read(server)).toBeDefined();
  client.kill("SIGKILL");
  await expect.poll(() => systemProcesses.read(server)).toBeUndefined();

  stage.restartTmux();
  const env = Object.assign({}, ...[claude, codexDaemon, pi].map((driver) => stage.prepare(driver)));
  const unasked = await command(["restore"], env);
  expect(unasked).toMatchObject({ code: 2, stderr: expect.stringContaining("--yes") });
  expect(unasked.stdout.match(/^repo-\d/gm).sort()).toEqual(["repo-0", "repo-1", "repo-2"]);
  expect(await command(["restore", "--yes"], env)).toMatchObject({ code: 0 });
  const live = (await observer.list()).filter(({ ended }) => !ended);
  expect(live.map(({ id }) => id).sort()).toEqual(before.sort());
  for (const { id, name, tool } of live) {
    const driver = { claude, codex: codexDaemon, pi }[tool];
    if (tool === "codex")
      await expect.poll(() => stage.rowOf(id)).toMatchObject({ activity: "Its hooks need your review" });
    await (await stage.attach(driver, id)).prompt(`Go on in ${name}`, [say("Going on.")]);
    await expect.poll(() => stage.rowOf(id), SLOW).toMatchObject({ name, state: "idle", lastMessage: "Going on." });
    expect(stage.sentWith(`Go on in ${name}`)).toContain(`Answer number ${name.at(-1)}.`);
  }
  expect((await command(["restore", "--yes"])).stderr).toContain("nothing to restore");
}, 240_000);
