// Release 0.1.0 itself, built from its commit, and then this version installed over it.
import { cpSync, existsSync, readFileSync } from "node:fs";
import { relative } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { test as anyTest, expect } from "vitest";
import { BUNDLES, entriesUnder, runHook, SILENT } from "../support/hooks.js";
import { readFirstReleaseData } from "../support/releases.js";
import { bash, writeConfig } from "../support/requests.js";
import type { Scratch } from "../support/scratch.js";
import { standIn } from "../support/stand-in.js";
import { testHome } from "../support/test-home.js";
import { packAdapterLibrary } from "./support/adapter-library.js";
import { claude, pi } from "./support/drivers/index.js";
import { FIRST_RELEASE, hasFirstRelease } from "./support/first-release.js";
import { askThrough, type InstalledFleet, installFleet } from "./support/installed-fleet.js";
import { say } from "./support/model/steps.js";
import { createStage } from "./support/stage.js";

const test = anyTest.runIf(hasFirstRelease());

const TOOLS = "claude,codex,copilot,gemini,grok,cursor,antigravity,pi,opencode";
const CLIENT = ".config/claude-code-fleet/hooks/clients/claude.cjs";

const observerOf = (fleet: InstalledFleet) => fleet.json("observer", "status");
const hasNewClient = (scratch: Scratch) =>
  scratch.read(CLIENT) === readFileSync(`${BUNDLES}/clients/claude.cjs`, "utf8");

/** Every file and folder of the home that is not in fleet's own folder, with each file's text. */
const usersFiles = (scratch: Scratch) =>
  Object.fromEntries(
    entriesUnder(scratch.home)
      .filter(({ fullPath }) => !fullPath.startsWith(scratch.fleetHome))
      .map((entry) => [relative(scratch.home, entry.fullPath), entry.isFile() && readFileSync(entry.fullPath, "utf8")]),
  );

test("a home that 0.1.0 wrote gives back all that 0.1.0 read from it, and its observer is replaced", async () => {
  const scratch = testHome();
  const fleet = installFleet(scratch, "old");
  const run = (line: string) => fleet.ok(...line.split(" "));
  await run("hooks install --yes --tools claude");
  await run("model add claude --name work --model big --key-env WORK_KEY");
  await run("lb add --name pool --models work");
  await run("config set alerts.remindAfter 2m");
  const web = JSON.parse(await run("web start --port 0 --yes --json"));
  const agent = standIn(scratch, "claude");
  const call = { ...bash("npm test"), tool_use_id: "t1" };
  await agent.hook("UserPromptSubmit", { prompt: "Fix the café’s test" });
  await agent.hook("PreToolUse", call);
  await agent.hook("PostToolUse", call);
  await agent.hook("Stop", { last_assistant_message: "Fixed." });
  await run("away on");
  const [stored, old] = [await readFirstReleaseData(fleet.ok), await observerOf(fleet)];
  expect(stored.sessions).toMatchObject([{ lastMessage: "Fixed.", turns: [{ calls: [{ result: "ok" }] }] }]);

  fleet.upgrade();
  await run("observer start");
  expect(await observerOf(fleet)).toMatchObject({ away: true, faults: {}, skipped: {} });
  expect((await observerOf(fleet)).pid).not.toBe(old.pid);
  const read = await readFirstReleaseData(fleet.ok);
  expect({ ...read, events: read.events.slice(0, stored.events.length) }).toMatchObject(stored);
  const answer = await fetch(new URL("/api/sessions", web.url), { headers: { authorization: `Bearer ${web.token}` } });
  expect(JSON.stringify(await answer.json())).toContain("Fixed.");
});

test("real agents report through the hooks of 0.1.0, with and without an observer", async () => {
  const scratch = testHome();
  const stage = await createStage(scratch);
  const fleet = installFleet(scratch, "old");
  await fleet.ok("hooks", "install", "--yes", "--tools", "claude,pi");
  const answers = async () =>
    (await fleet.ok("events", "--since", "1d")).match(/(?<="last_assistant_message":")[^"]+/g)?.sort();
  const turns = (word: string) =>
    Promise.all(
      [claude, pi].map((driver) => stage.headless(driver, `${word} ${driver.tool}`, [say(`${word}, ${driver.tool}`)])),
    );

  fleet.upgrade();
  await turns("Alone");
  await expect.poll(answers).toEqual(["Alone, claude", "Alone, pi"]);
  expect(hasNewClient(scratch)).toBe(false);

  // The observer renews the hook script and its clients, but not what is in the agents' own folders.
  await fleet.ok("observer", "start");
  await expect.poll(() => hasNewClient(scratch)).toBe(true);
  await turns("Observed");
  await expect.poll(answers).toEqual(["Alone, claude", "Alone, pi", "Observed, claude", "Observed, pi"]);
});

test.each([
  ["after it has upgraded them", true],
  ["as 0.1.0 left them", false],
])("removing the hooks %s gives back the agents' settings", async (_, reinstalls) => {
  const files = {
    ".claude/settings.json": '{\n\t"hooks": { "Stop": [{ "hooks": [{ "type": "command", "command": "mine" }] }] }\n}',
    ".gemini/settings.json": '// Mine\r\n{ "ui": { "theme": "Ayu" } }\r\n',
    ".config/opencode/opencode.json": "{}\n",
  };
  const scratch = testHome({ files });
  // Only an agent that tells a recent version gets the plugin.
  scratch.program("claude", "echo 99.0.0");
  const before = usersFiles(scratch);
  const fleet = installFleet(scratch, "old");
  await fleet.ok("hooks", "install", "--yes", "--tools", TOOLS);
  const byOld = usersFiles(scratch);

  fleet.upgrade();
  if (reinstalls) {
    await fleet.ok("hooks", "install", "--yes", "--tools", TOOLS);
    const fresh = testHome({ files });
    fresh.program("claude", "echo 99.0.0");
    await installFleet(fresh, "new").ok("hooks", "install", "--yes", "--tools", TOOLS);
    expect(usersFiles(scratch)).not.toEqual(byOld);
    expect(comparable(scratch)).toEqual(comparable(fresh));
    expect(hasNewClient(scratch)).toBe(true);
  }
  await fleet.ok("hooks", "remove", "--yes");
  expect(usersFiles(scratch)).toEqual(before);
});

/** The user's files without the home's path, and with JSON parsed, since an upgrade adds its events last. */
function comparable(scratch: Scratch) {
  const entries = Object.entries(usersFiles(scratch)).map(([file, text]) => {
    const portable = text ? text.replaceAll(scratch.home, "~") : "";
    return [file, file.endsWith(".json") ? JSON.parse(portable.replace(/^\/\/.*/, "")) : portable];
  });
  return Object.fromEntries(entries);
}

/** The new version arrives while a hook of 0.1.0 waits for the observer of 0.1.0. */
async function upgradeDuringRequest() {
  const scratch = testHome();
  writeConfig(scratch, { control: { enabled: true } });
  const fleet = installFleet(scratch, "old");
  await fleet.ok("hooks", "install", "--yes", "--tools", "claude");
  await fleet.ok("observer", "start");
  const { pid } = await observerOf(fleet);
  const agent = standIn(scratch, "claude");
  await agent.hook("UserPromptSubmit", { prompt: "Ship it" });
  const request = await askThrough(fleet, agent, "git push");
  fleet.upgrade();
  return { scratch, fleet, agent, request, oldPid: pid };
}

test("a request that is open during the upgrade is answered by the new commands", async () => {
  const { scratch, fleet, agent, request, oldPid } = await upgradeDuringRequest();
  const whyKept = expect.stringMatching(/fleet 0\.1.*once its open requests have been answered/s);
  expect(await fleet.attempt("observer", "start")).toMatchObject({ code: 0, stderr: whyKept });
  expect(await fleet.attempt("hooks", "install", "--yes", "--tools", "claude")).toMatchObject({
    code: 0,
    stderr: whyKept,
  });
  const [shown, log, queue, ...refused] = await Promise.all([
    fleet.ok("show", "shop"),
    fleet.ok("log", "shop"),
    fleet.json("queue"),
    fleet.attempt("interrupt", "shop"),
    fleet.attempt("rename", "shop", "Release"),
    fleet.attempt("send", "shop", "Then tag it", "--queue"),
    fleet.attempt("new", "claude", "--detached"),
  ]);
  expect((await fleet.attempt("doctor")).stdout).toMatch(/it is version 0\.1\.0.*\s+.*Answer its open requests/);
  expect([shown, log, queue]).toEqual([expect.stringContaining("git push"), expect.stringContaining("Ship it"), []]);
  for (const result of refused) expect(result).toMatchObject({ code: 1, stderr: whyKept });
  // A plain reply gets through to the old observer, which has its own reason to refuse this one.
  expect((await fleet.attempt("send", "shop", "Go on")).stderr).toContain("A dialog is open");

  // The hooks are the new ones by now, and they report to the old observer too.
  const second = await askThrough(
    fleet,
    standIn(scratch, "claude", { session_id: "s2", cwd: "/projects/blog" }),
    "rm x",
  );
  await fleet.ok("deny", second.id, "-m", "Keep it");
  expect(await second.decision).toMatchObject({ behavior: "deny", message: expect.stringContaining("Keep it") });
  await fleet.ok("allow", request.id);
  expect(await request.decision).toEqual({ behavior: "allow" });
  await request.finish();

  await fleet.ok("rename", "shop", "Release");
  expect((await observerOf(fleet)).pid).not.toBe(oldPid);
  await agent.hook("Stop", { last_assistant_message: "Pushed." });
  expect(await fleet.json("ls")).toContainEqual(expect.objectContaining({ title: "Release", lastMessage: "Pushed." }));
});

test("the new dashboard answers such a request, and then replaces the observer by itself", async () => {
  const { fleet, agent, request, oldPid } = await upgradeDuringRequest();
  const terminal = await fleet.dashboard();
  await terminal.waitFor(/shop[\s\S]* {2}git push[\s\S]*y allow once/);
  // The dashboard ignores y just after a request has changed, and for two seconds after another y. It is pressed until it counts.
  do terminal.press("y");
  while (!(await Promise.race([request.decision.then(() => true), pause(2500)])));
  expect(await request.decision).toEqual({ behavior: "allow" });
  await request.finish();

  await expect
    .poll(async () => (await fleet.attempt("observer", "status")).stdout)
    .toMatch(new RegExp(`pid (?!${oldPid},)`));
  await agent.hook("Stop", { last_assistant_message: "Pushed." });
  await terminal.waitFor("Pushed.");
});

test("the example adapter of 0.1.0 works on, with the library of 0.1.0 and with this one", async () => {
  const scratch = testHome();
  const fleet = installFleet(scratch, "old");
  cpSync(FIRST_RELEASE.adapter, scratch.path("acme"), { recursive: true });
  await fleet.ok("adapter", "add", "./acme");
  await fleet.ok("hooks", "install", "--yes", "--tools", "acme");
  await fleet.ok("model", "add", "acme", "--name", "work", "--model", "big", "--key-env", "WORK_KEY");
  scratch.env.WORK_KEY = "dummy";
  scratch.program("acme", 'echo "$ACME_KEY $*"');
  const { hooks } = JSON.parse(scratch.read(".acme/settings.json"));

  async function expectToWork(session: string) {
    const input = JSON.stringify({ session, dir: `/src/${session}`, tool: "shell", command: "npm test" });
    expect(await runHook(scratch, hooks.approval[0].command, input)).toEqual(SILENT);
    const [shown, adapters, ran] = await Promise.all([
      fleet.json("show", `acme:${session}`),
      fleet.json("adapter", "list"),
      fleet.ok("run", "work"),
    ]);
    expect(shown).toMatchObject({ state: "waiting", requests: [{ summary: "shell: npm test" }] });
    expect(adapters).toContainEqual(expect.objectContaining({ name: "acme", problem: null }));
    expect(ran).toBe("dummy --model big\n");
  }
  fleet.upgrade();
  await fleet.ok("observer", "start");
  await expectToWork("kept");

  await packAdapterLibrary(".", scratch.path("acme"));
  await fleet.ok("adapter", "add", "./acme");
  await expectToWork("added");
  await fleet.ok("hooks", "remove", "--yes");
  expect(existsSync(scratch.path(".acme"))).toBe(false);
});
