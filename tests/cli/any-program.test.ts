import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, statSync } from "node:fs";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { CLI, fleet } from "../support/cli.js";
import { installHookScript } from "../support/hooks.js";
import { notifications } from "../support/notifications.js";
import { startObserver } from "../support/observer.js";
import { standIn } from "../support/stand-in.js";
import { testHome } from "../support/test-home.js";
import { until } from "../support/until.js";

const rowsOf = (observer) => async () =>
  (await observer.list())
    .map(({ name, tool, state, seen }) => `${name} ${tool} ${state}${seen ? "" : " unseen"}`)
    .sort();

/** A command that tells its variables, and runs until its stdin ends. */
async function underExec(scratch, ...flags: string[]) {
  const script = 'echo "$FLEET_SESSION_ID $FLEET_SOCK" >variables; cat; exit 7';
  const child = spawn(process.execPath, [CLI, "exec", ...flags, "--", "sh", "-c", script], {
    env: scratch.env,
    cwd: scratch.home,
  });
  const exited = once(child, "exit");
  scratch.defer(() => child.stdin.end() && exited);
  const [, id, socket] = await until(
    "the command",
    () => existsSync(scratch.path("variables")) && /(\S+) (.+)\n/.exec(scratch.read("variables")),
  );
  return { child, exited, id, socket };
}

test("the four words set the calling script's row, and leave its input alone", async () => {
  const scratch = testHome();
  const observer = await startObserver(scratch);
  const rows = rowsOf(observer);
  scratch.write("job", `while read -r word; do node '${CLI}' hook "$word"; done`);
  const script = spawn("sh", ["job"], { env: scratch.env, cwd: scratch.home });
  scratch.defer(() => script.kill());
  for (const [word, state] of [
    ["working", "active"],
    ["blocked", "waiting"],
    ["working", "active"],
    ["done", "idle unseen"],
    ["idle", "idle"],
    ["done", "idle unseen"],
  ]) {
    script.stdin.write(`${word}\n`);
    await expect.poll(rows).toEqual([`home exec ${state}`]);
  }
  script.stdin.end();
  expect(await text(script.stdout)).toBe("");
  await expect.poll(observer.list).toMatchObject([{ reason: "done", seen: false, ended: true }]);
});

test("exec's socket takes the words on one connection or many, and drops other lines", async () => {
  const scratch = testHome();
  const observer = await startObserver(scratch);
  const rows = rowsOf(observer);
  const { child, exited, socket } = await underExec(scratch, "--name", "nightly");
  await expect.poll(rows).toEqual(["nightly exec active"]);
  expect(statSync(socket).mode & 0o777).toBe(0o600);

  const kept = connect(socket);
  kept.write(`{"event":"Stop"}\n${" ".repeat(200_000)}done\nblo`);
  kept.write("cked\r\n");
  await expect.poll(rows).toEqual(["nightly exec waiting"]);
  connect(socket).end("done");
  await expect.poll(rows).toEqual(["nightly exec idle unseen"]);
  await fleet(scratch, ["hook", "idle"], { env: { FLEET_SOCK: socket } });
  await expect.poll(rows).toEqual(["nightly exec idle"]);

  child.stdin.end();
  expect(await exited).toEqual([7, null]);
  expect(existsSync(socket)).toBe(false);
  expect(await observer.list()).toMatchObject([
    { state: "failed", ended: true, activity: expect.stringContaining("exit 7") },
  ]);
  await observer.call("mark", { session: (await observer.list())[0].id, as: "Seen" });
  expect(await observer.list()).toMatchObject([{ state: "offline" }]);
  kept.destroy();
});

test("the first agent under exec takes its row and name, and the next gets its own", async () => {
  const scratch = testHome();
  installHookScript(scratch);
  const rows = rowsOf(await startObserver(scratch));
  const { id, child, exited } = await underExec(scratch, "--name", "review");
  const [outer, inner] = [standIn(scratch, "claude"), standIn(scratch, "codex")];
  const env = { FLEET_SESSION_ID: id };
  await outer.fire("UserPromptSubmit", { prompt: "Go" }, env);
  await inner.fire("UserPromptSubmit", { prompt: "Help" }, env);
  expect(await rows()).toEqual(["review claude thinking", "shop codex thinking"]);
  await outer.fire("SessionStart", { session_id: "s2", source: "clear" }, env);
  child.stdin.end();
  await exited;
  expect(await rows()).toEqual(["review claude idle", "shop codex thinking"]);
});

test("exec passes arguments and the ending on as they are, and alerts with no observer", async () => {
  const scratch = testHome();
  const echoed = await fleet(scratch, ["exec", "--", "printf", "%s|", "007", "1e3", "--help", ""]);
  expect(echoed).toEqual({ code: 0, stdout: "007|1e3|--help||", stderr: "" });
  await expect.poll(() => notifications(scratch)).toMatchObject([{ title: expect.stringContaining("is done") }]);
  expect((await fleet(scratch, ["exec", "--", "sh", "-c", "kill -9 $$"])).code).toBe(137);
  expect((await fleet(scratch, ["exec", "--", "no-such-program"])).code).toBe(127);
  expect((await fleet(scratch, ["exec"])).code).toBe(2);
});
