import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { CLI, fleet } from "../../support/cli.js";
import { installHookScript, journal } from "../../support/hooks.js";
import { fleetOk, listed, startObserver } from "../../support/observer.js";
import { standIn } from "../../support/stand-in.js";
import { testHome } from "../../support/test-home.js";
import { until } from "../../support/until.js";

function inBackground(home, line) {
  const child = spawn(process.execPath, [CLI, ...line.split(" ")], { env: home.env, cwd: home.home });
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"])
    child[stream].setEncoding("utf8").on("data", (text) => (output[stream] += text));
  const ended = once(child, "close").then(([code]) => ({ code, ...output }));
  home.defer(() => child.kill("SIGKILL") && ended);
  return { child, output, ended };
}

async function waiting(home, line) {
  const command = inBackground(home, `wait ${line}`);
  await until(`wait ${line} to begin`, () => command.output.stderr.includes("Waiting for"));
  return command;
}

const event = (name, project, fields = {}) => ({
  event: name,
  session_id: project,
  cwd: `/projects/${project}`,
  ...fields,
});
const ask = (project) => event("Request", project, { request_kind: "permission", summary: "rm -rf build" });

test("status sums up the groups alike on the quick and the full path, with and without an observer", async () => {
  const home = testHome();
  expect(await fleetOk(home, ["status"])).toBe("no sessions\n");
  expect(existsSync(home.fleetHome)).toBe(false);
  const observer = await startObserver(home);
  await observer.send(
    { ...ask("shop"), title: "#[fg=red]\x1b[2J#(id)" },
    ...[event("UserPromptSubmit", "api"), event("UserPromptSubmit", "docs"), event("Stop", "docs")],
    ...[event("SessionStart", "web"), event("SessionStart", "old"), event("SessionEnd", "old")],
  );
  const text = "1 needs you (#[fg=red]#(id)) · 1 done · 1 working · 1 idle\n";
  expect(await fleetOk(home, ["status"])).toBe(text);
  expect(await fleetOk(home, ["status", "--format", "json", "--format", "text"])).toBe(text);
  expect(await fleetOk(home, ["status", "--format=tmux"])).toContain("! 1 ##[fg=red]##(id) #[default]");
  expect(JSON.parse(await fleetOk(home, ["status", "--format", "json"]))).toMatchObject({
    ...{ needs: 1, done: 1, working: 1, idle: 1, found: 0 },
    next: { id: "claude:shop", reason: "permission", activity: "rm -rf build" },
  });
  expect(await listed(home)).toEqual(await listed(home, "--no-all"));
  expect((await fleet(home, ["status", "--format", "xml"])).code).toBe(2);
  await observer.kill();
  expect(await fleetOk(home, ["status"])).toBe(text);
});

test("the quick path loads neither zod nor yargs", () => {
  const source = readFileSync(join(dirname(CLI), "quick.js"), "utf8");
  expect(source).not.toMatch(/zod|yargs|from ?"\.\//i);
});

test("wait sees a state that lasted a moment while it was stopped and the observer restarted", async () => {
  const home = testHome();
  let observer = await startObserver(home);
  const turn = [event("UserPromptSubmit", "shop"), event("Stop", "shop")];
  await observer.send(...turn, ask("shop"), ...turn);
  const wait = await waiting(home, "shop --for waiting failed");
  wait.child.kill("SIGSTOP");
  await observer.kill();
  observer = await startObserver(home);
  await observer.send(turn[0], { ...ask("shop"), summary: "ls" }, turn[1], ...Array(1500).fill(turn).flat());
  wait.child.kill("SIGCONT");
  expect(await wait.ended).toMatchObject({ code: 0, stdout: "waiting\n" });

  const [now, late, nobody, bad] = await Promise.all(
    ["shop --for idle", "shop --for waiting --timeout 1s", "nobody --for idle", "shop --for idle --timeout soon"].map(
      (line) => fleet(home, ["wait", ...line.split(" ")]),
    ),
  );
  expect(now).toEqual({ code: 0, stdout: "idle\n", stderr: "" });
  expect(late).toMatchObject({ code: 124, stdout: "", stderr: expect.stringContaining("it is idle") });
  expect([nobody.code, bad.code]).toEqual([3, 2]);
});

test("with no observer, wait sees a brief tool call, a replacement and a crash, and starts none", async () => {
  const home = testHome();
  const paths = installHookScript(home);
  const agent = standIn(home, "claude");
  await agent.fire("UserPromptSubmit", { prompt: "Go" });
  const [active, replaced, offline] = await Promise.all(
    ["active", "waiting", "waiting offline"].map((states) => waiting(home, `shop --for ${states}`)),
  );
  const call = { tool_name: "Bash", tool_input: { command: "ls" }, tool_use_id: "t1" };
  await agent.fire("PreToolUse", call);
  await agent.fire("PostToolUse", call);
  expect(await active.ended).toMatchObject({ code: 0, stdout: "active\n" });

  await agent.fire("SessionStart", { session_id: "s2", source: "clear" });
  expect(await replaced.ended).toMatchObject({ code: 1, stderr: expect.stringContaining("was replaced") });
  expect(await offline.ended).toMatchObject({ code: 0, stdout: "offline\n" });

  await agent.fire("UserPromptSubmit", { session_id: "s2", prompt: "Again" });
  const crashed = await waiting(home, "s2 --for idle");
  await agent.kill();
  expect(await crashed.ended).toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining("crashed") });
  expect(existsSync(paths.log)).toBe(false);
});

test("events --follow prints each event once and in order, across a stall, a restart and no observer", async () => {
  const home = testHome();
  installHookScript(home);
  const burst = (count) => Array(count).fill(event("PostToolUse", "shop", { tool_name: "Read" }));
  const old = { v: 1, seq: 1, at: Date.now() - 7_200_000, timestamp: 1, tool: "claude", ...event("Unknown", "old") };
  home.write(".config/claude-code-fleet/journal/000000000001.jsonl", `${JSON.stringify(old)}\n{"v":1,"torn`);
  let observer = await startObserver(home);
  await observer.send(...burst(10));
  const events = inBackground(home, "events --follow");
  const printed = () => events.output.stdout.split("\n").slice(0, -1);
  await observer.send(...burst(10));
  await until("the history", () => printed().length === 20);
  events.child.stdout.pause();
  await observer.send(...burst(2500));
  await observer.kill();
  await standIn(home, "claude").fire("Stop", { last_assistant_message: "\x9b2J" });
  observer = await startObserver(home);
  await observer.send(event("Last", "shop"));
  events.child.stdout.resume();
  await until("the last event", () => printed().some((line) => line.includes('"Last"')));
  const all = journal(home);
  const count = all.findIndex((entry) => entry.event === "Last");
  expect(count).toBeGreaterThan(2520);
  expect(
    printed()
      .slice(0, count)
      .map((line) => JSON.parse(line).seq),
  ).toEqual(all.slice(1, count + 1).map(({ seq }) => seq));
  expect(events.output.stdout).not.toContain("\x9b");
  expect(await fleetOk(home, ["events", "--since", "3h"])).toMatch(/^\{"v":1,"seq":1,/);
});
