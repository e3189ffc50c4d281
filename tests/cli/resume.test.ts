import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { bootTime, openCollector, reportOn } from "@fleet/journal";
import { expect, test } from "vitest";
import { fleet } from "../support/cli.js";
import { installHookScript } from "../support/hooks.js";
import { homeWithModels, MODELS } from "../support/models.js";
import { fleetOk, startObserver, stopObserverAtEnd } from "../support/observer.js";
import { standIn } from "../support/stand-in.js";
import { installStandIn } from "../support/stand-in-program.js";
import { testHome } from "../support/test-home.js";

const YOLO = "--dangerously-skip-permissions";

async function setUp(...models: object[]) {
  const { home: scratch } = homeWithModels({ models });
  const starts = installStandIn(scratch);
  const observer = await startObserver(scratch);
  const run = (args: string[], env = {}) => fleet(scratch, args, { env: { LEAVE: "1", ...env } });
  return { scratch, observer, run, last: () => starts().at(-1), lastId: async () => (await observer.list())[0].id };
}

test("an agent runs with no profile as the shell would run it, and a profile of its name wins", async () => {
  const { scratch, run, last } = await setUp();
  await run(["run", "claude", "--yolo", "--", "--verbose"], { ANTHROPIC_BASE_URL: "http://own.test" });
  expect(last()).toMatchObject({ args: ["--verbose", YOLO], env: { ANTHROPIC_BASE_URL: "http://own.test" } });
  expect((await run(["run", "clod"])).stderr).toMatch(
    /no profile "clod", and no agent.*\n.*The agents are: claude, codex/,
  );
  scratch.write(MODELS, JSON.stringify({ models: [{ name: "claude", model: "m" }] }));
  await run(["run", "claude"]);
  expect(last().env.FLEET_MODEL_NAME).toBe("claude");
});

test.each([
  [["claude", "'quoted'"], "'quoted'"],
  [["claude", "- a\n- list"], "- a\n- list"],
  [["The prompt alone", "--here"], "The prompt alone"],
  [["claude", "1.10"], "1.10"],
])("fleet new %j passes its prompt on as it is", async (words, prompt) => {
  const { run, last } = await setUp();
  await run(["new", ...words, "--", "--model", "1.10"], { CLAUDECODE: "1", FLEET_MODEL_NAME: "callers" });
  expect(last().args).toEqual(["--model", "1.10", "--", prompt]);
  expect(Object.keys(last().env)).not.toEqual(
    expect.arrayContaining([expect.stringMatching(/CLAUDECODE|FLEET_MODEL/)]),
  );
});

test("wrong words are refused with their cause, and a tab needs control.enabled", async () => {
  const { run, last } = await setUp();
  const refusals = [
    [["new", "claude", "fix", "it"], "in quotes"],
    [["new", "claude", "--wortree", "x"], "Unknown option '--wortree'"],
    [["new", "claude", "x".repeat(100_001)], "over 100 kB"],
    [["new", "claude", "--cwd", "nowhere"], "There is no folder"],
    [["new", "claude", "--detached"], "control.enabled"],
    [["resume"], "Name one session"],
    [["resume", "nothing-like-it"], "No session fits"],
  ];
  for (const [args, cause] of refusals) expect((await run(args)).stderr).toContain(cause);
  expect(last()).toBeUndefined();
});

test("a resume has the folder, account and profile that the session had, and its yolo only when asked", async () => {
  const args = ["--permission-mode", "bypassPermissions", "--verbose"];
  const { scratch, run, last, lastId } = await setUp({ name: "work", apiKey: "secret-key", yolo: true, args });
  mkdirSync(scratch.path("shop"));
  const account = { CLAUDE_CONFIG_DIR: scratch.path("second") };
  expect((await run(["new", "work", "--cwd", "shop"], account)).stderr).toContain("turns the permission prompts off");
  const id = await lastId();
  const resumed = await run(["resume", id], { CLAUDE_CONFIG_DIR: scratch.path("third") });
  expect(resumed.stderr).toContain("ran without permission prompts. They are on now");
  expect(last()).toMatchObject({
    cwd: scratch.path("shop"),
    env: { ...account, FLEET_MODEL_NAME: "work", ANTHROPIC_AUTH_TOKEN: "secret-key" },
  });
  expect(last().args.slice(2)).toEqual(["--verbose", "--resume", id.slice(7)]);
  await run(["resume", id, "--yolo"]);
  expect(last().args).toContain(YOLO);
  const dry = await fleetOk(scratch, ["resume", id, "--fork", "--dry-run"]);
  expect([dry.includes("--fork-session"), dry.includes("secret-key")]).toEqual([true, false]);

  scratch.write(MODELS, "{}");
  expect((await run(["resume", id])).stderr).toMatch(/the profile "work", which is gone.*\n.*--with claude/);
  expect(await run(["resume", id, "--with", "claude"])).toMatchObject({ code: 0 });
  expect(await run(["resume", id])).toMatchObject({ code: 0 });
});

test("a folder that is gone is named, another takes its place, and the shell's account is left out", async () => {
  const { scratch, run, last, lastId } = await setUp();
  for (const folder of ["old", "new"]) mkdirSync(scratch.path(folder));
  await run(["new", "claude", "--cwd", "old"]);
  const id = await lastId();
  rmSync(scratch.path("old"), { recursive: true });
  expect((await run(["resume", id])).stderr).toBe(
    `fleet: The folder of old is gone: ${scratch.path("old")}.\nChoose another with --cwd.\n`,
  );
  await run(["resume", id, "--cwd", "new"]);
  await run(["resume", id], { CLAUDE_CONFIG_DIR: scratch.path("other") });
  expect([last().cwd, last().env.CLAUDE_CONFIG_DIR]).toEqual([scratch.path("new"), undefined]);
});

test("a live session is not opened twice, and a reported id never becomes an option", async () => {
  const { scratch, observer, run, last } = await setUp();
  await standIn(scratch, "claude", { cwd: scratch.home }).fire("SessionStart");
  expect((await run(["resume", "s1"])).stderr).toContain("is still running");
  const odd = { session_id: YOLO, tool: "claude", cwd: scratch.home };
  await observer.send({ event: "Stop", ...odd }, { event: "SessionEnd", ...odd });
  expect((await run(["resume", `claude:${YOLO}`])).stderr).toContain("never told fleet an id");
  expect(last()).toBeUndefined();
});

test("an added adapter starts and resumes like a built-in one", async () => {
  const { scratch, run } = await setUp();
  const opening = 'opening: { withPrompt: (text) => ["--say", text], resume: (id) => ["--again", id] }';
  scratch.write(
    "acme.mjs",
    `export default { apiVersion: 1, name: "acme", label: "Acme", program: "acme", normalize: () => [], ${opening} };`,
  );
  scratch.program("acme", 'echo "$@"');
  await fleetOk(scratch, ["adapter", "add", "acme.mjs"]);
  expect((await run(["new", "acme", "Hello"])).stdout).toBe("--say Hello\n");
  const observer = await startObserver(scratch);
  const session = { session_id: "a1", tool: "acme", cwd: scratch.home };
  await observer.send({ event: "Stop", ...session }, { event: "SessionEnd", ...session });
  expect((await run(["resume", "a1"])).stdout).toBe("--again a1\n");
  expect((await run(["resume", "a1", "--fork"])).stderr).toContain("no way to fork a session of Acme");
});

test("after a reboot, restore lists what was alive then, whether or not it had time to say that it ended", async () => {
  const scratch = testHome();
  const paths = installHookScript(scratch);
  const shutdown = Math.floor(bootTime()) - 600_000;
  const { journal } = openCollector({ paths, adapters: [], onEntries() {} });
  const session = (name: string, end?: number, facts = {}) => {
    const report = (event: string, timestamp: number) =>
      reportOn({ tool: "claude", sessionId: `${name}-id` }, "hook", {
        ...{ event, timestamp, cwd: `/src/${name}`, process: { pid: 4_000_000, start: "00000000.1" } },
        ...facts,
      });
    const turn =
      name === "unused" ? [] : [report("UserPromptSubmit", shutdown - 7_100_000), report("Stop", shutdown - 7_000_000)];
    journal.append([
      report("SessionStart", shutdown - 7_200_000),
      ...turn,
      ...(end ? [report("SessionEnd", end)] : []),
    ]);
  };
  session("silent");
  session("told", shutdown - 2000);
  session("quit", shutdown - 300_000);
  session("unused");
  session("script", shutdown, { headless: true });
  writeFileSync(join(paths.journal, "stops.json"), `[${shutdown}]`);
  stopObserverAtEnd(scratch);
  const listed = async () => (await fleetOk(scratch, ["restore", "--dry-run"])).match(/^[a-z]+/gm).sort();
  expect(await listed()).toEqual(["silent", "told"]);
  await fleetOk(scratch, ["observer", "stop"]);
  expect(await listed()).toEqual(["silent", "told"]);
});
