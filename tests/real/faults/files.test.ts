import { appendFileSync, existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { claudeInput, fireHook, installedCommand, installHookScript, journal, SILENT } from "../../support/hooks.js";
import { notifications } from "../../support/notifications.js";
import { fleetOk, listed, startObserver, stopObserverAtEnd } from "../../support/observer.js";
import type { Scratch } from "../../support/scratch.js";
import { testHome } from "../../support/test-home.js";
import { FLEET, onSmallDisk } from "../support/small-disk.js";

const fire = (home: Scratch, event: string, fields?: object) =>
  fireHook(home, "claude", event, claudeInput(event, fields));

test("a torn last journal line costs nothing that was whole", async () => {
  const home = testHome();
  const paths = installHookScript(home);
  const first = await startObserver(home);
  await fire(home, "UserPromptSubmit", { prompt: "Fix it" });
  await first.list();
  await first.kill();
  const segment = readdirSync(paths.journal).find((name) => name.endsWith(".jsonl"));
  appendFileSync(
    join(paths.journal, segment),
    '{"v":1,"seq":2,"event":"Stop","last_assistant_message":"caf\xc3',
    "latin1",
  );
  expect(await listed(home)).toMatchObject([{ state: "thinking", prompt: "Fix it" }]);

  const second = await startObserver(home);
  await fire(home, "Stop", { last_assistant_message: "Fixed." });
  expect(await second.list()).toMatchObject([{ state: "idle", prompt: "Fix it", lastMessage: "Fixed." }]);
  expect(journal(home).map(({ seq, event }) => `${seq} ${event}`)).toEqual(["1 UserPromptSubmit", "2 Stop"]);
});

test.each(["", '{"sessionId":"s1","cw', "\0".repeat(4096), "[]", '{"sessionId":"s1","subagents":7,"pid":"x"}'])(
  "a damaged session file (%#) loses no state and no alert, and is written anew",
  async (damaged) => {
    const home = testHome();
    const paths = installHookScript(home);
    await fire(home, "UserPromptSubmit", { prompt: "Fix it" });
    writeFileSync(join(paths.sessions, "s1.json"), damaged);
    mkdirSync(join(paths.sessions, "folder.json"));
    expect(await listed(home)).toMatchObject([{ state: "thinking", prompt: "Fix it" }]);
    await fire(home, "Stop", { last_assistant_message: "Fixed." });
    expect(notifications(home)).toHaveLength(1);
    expect(JSON.parse(home.read(".config/claude-code-fleet/sessions/s1.json")).lastMessage.text).toBe("Fixed.");
    expect(await (await startObserver(home)).list()).toMatchObject([{ prompt: "Fix it", lastMessage: "Fixed." }]);
  },
);

async function observedOnDisk() {
  const home = testHome({ files: { ".claude/settings.json": "{}" } });
  await fleetOk(home, ["hooks", "install", "--yes", "--tools", "claude"]);
  const disk = await onSmallDisk(home);
  stopObserverAtEnd(disk.view);
  const fleet = (line: string) => disk.run(`${FLEET} ${line}`);
  const json = async (line: string) => JSON.parse((await fleet(`${line} --json`)).stdout);
  const hook = (event: string, fields = {}) =>
    disk.run(installedCommand(home, "claude", event), claudeInput(event, fields));
  await fleet("observer start");
  await hook("UserPromptSubmit", { prompt: "Fix it" });
  expect(await json("ls")).toMatchObject([{ state: "thinking" }]);
  return { disk, fleet, json, hook };
}

test("an observer outlives a full disk, says so, and writes what it was sent once there is room", async () => {
  const { disk, fleet, json, hook } = await observedOnDisk();
  await disk.fill();
  const long = { event: "UserPromptSubmit", tool: "script", prompt: "x".repeat(2000) };
  const lines = ["a", "b", "c"].map((session_id) => `${JSON.stringify({ ...long, session_id })}\n`);
  const send = "process.stdin.pipe(net.connect(process.env.HOME + `/.config/claude-code-fleet/fleet.sock`)).resume()";
  await disk.run(`node -e '${send}'`, lines.join(""));
  expect(await hook("PreToolUse")).toEqual(SILENT);
  expect(await fleet("doctor")).toMatchObject({ code: 1, stdout: expect.stringContaining("is full") });
  expect((await json("observer status")).faults.journal).toContain("ENOSPC");

  await disk.free();
  await hook("Stop", { last_assistant_message: "Fixed." });
  await expect.poll(async () => (await json("observer status")).faults).toEqual({});
  await expect
    .poll(async () => (await json("ls")).map(({ id, state }) => `${id} ${state}`).sort())
    .toEqual(["claude:s1 idle", ...["a", "b", "c"].map((id) => `script:${id} thinking`)]);
  const entries = journal(disk.view);
  expect(entries.map(({ seq }) => seq)).toEqual(entries.map((_, index) => index + 1));
  expect(entries.filter(({ via }) => via === "hook" || via === "socket")).toHaveLength(5);
});

test("in a read-only home hooks are silent, reading works, and each write names the cause", async () => {
  const { disk, fleet, json, hook } = await observedOnDisk();
  expect(await disk.remount("ro")).toEqual(SILENT);
  expect(await hook("PreToolUse")).toEqual(SILENT);
  expect(await json("ls")).toMatchObject([{ prompt: "Fix it" }]);
  expect(await fleet("doctor")).toMatchObject({ code: 1, stdout: expect.stringContaining("EROFS") });
  expect(await fleet("observer stop")).toMatchObject({ code: 0 });

  expect(await hook("Stop")).toEqual(SILENT);
  expect(await json("ls")).toMatchObject([{ prompt: "Fix it" }]);
  const writes = ["observer start", "hooks remove --yes", "config set alerts.bell false", "notify --off"];
  for (const line of [...writes, "model add claude --name work"]) {
    const { code, stderr } = await fleet(line);
    expect({ code, stderr }, line).toEqual({
      code: 1,
      stderr: expect.stringMatching(/^fleet: .*(EROFS|read-only).*\n.+\n$/),
    });
  }

  await disk.remount("rw");
  await fleet("observer start");
  await hook("Stop", { last_assistant_message: "Fixed." });
  expect(await json("ls")).toMatchObject([{ prompt: "Fix it", lastMessage: "Fixed." }]);
});

test("a home that is deleted under the observer stays away, harms no hook, and can be set up again", async () => {
  const home = testHome();
  await fleetOk(home, ["hooks", "install", "--yes", "--tools", "claude"]);
  const observer = await startObserver(home);
  await fire(home, "UserPromptSubmit", { prompt: "Fix it" });
  await observer.list();
  rmSync(home.fleetHome, { recursive: true, maxRetries: 3 });
  expect(await fire(home, "Stop")).toEqual(SILENT);
  await observer.gone();
  expect([existsSync(home.fleetHome), await listed(home)]).toEqual([false, []]);

  await fleetOk(home, ["hooks", "install", "--yes", "--tools", "claude"]);
  await fire(home, "Stop", { last_assistant_message: "Back." });
  expect(await (await startObserver(home)).list()).toMatchObject([{ lastMessage: "Back." }]);
});

test("an observer that missed its home's deletion keeps out of the new one", async () => {
  const home = testHome();
  const old = await startObserver(home);
  await old.send({ event: "Stop", session_id: "old" });
  home.defer(() => old.kill().catch(() => {}));
  process.kill(old.pid, "SIGSTOP");
  rmSync(home.fleetHome, { recursive: true });
  installHookScript(home);
  const successor = await startObserver(home);
  process.kill(successor.pid, "SIGSTOP");
  await fire(home, "PreToolUse", { session_id: "new" });
  process.kill(old.pid, "SIGCONT");
  await old.gone();
  process.kill(successor.pid, "SIGCONT");
  expect(await listed(home)).toMatchObject([{ sessionId: "new" }]);
  expect(journal(home)).toMatchObject([{ seq: 1, session_id: "new" }]);
});
