import { appendFileSync, readFileSync, truncateSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fleet } from "../../support/cli.js";
import { inboxFiles, installHookScript } from "../../support/hooks.js";
import { fleetOk, listed, startObserver } from "../../support/observer.js";
import { standIn } from "../../support/stand-in.js";
import { testHome } from "../../support/test-home.js";

const sleepCall = { tool_name: "Bash", tool_input: { command: "sleep 60" }, tool_use_id: "t1" };

async function observed() {
  const scratch = testHome({ files: { ".claude/sessions/.keep": "" } });
  installHookScript(scratch);
  const observer = await startObserver(scratch);
  const cells = async () => (await observer.list()).map(({ state, reason }) => `${state} ${reason}`);
  return { scratch, observer, cells };
}

function writeStatus(scratch, agent, fields) {
  const file = { sessionId: "s1", cwd: "/projects/shop", statusUpdatedAt: Date.now(), ...fields };
  scratch.write(`.claude/sessions/${agent.pid}.json`, JSON.stringify(file));
}

test("an approval shows at once, but a status older than the request changes nothing", async () => {
  const { scratch, observer, cells } = await observed();
  const agent = standIn(scratch, "claude");
  await agent.fire("UserPromptSubmit", { prompt: "Sleep" });
  const busySince = Date.now();
  await agent.fire("PreToolUse", sleepCall);
  await agent.fire("PermissionRequest", sleepCall);

  // The title shows that the file has been read.
  writeStatus(scratch, agent, { status: "busy", statusUpdatedAt: busySince, name: "read", nameSource: "user" });
  await expect.poll(observer.list).toMatchObject([{ name: "read", state: "waiting" }]);
  writeStatus(scratch, agent, { status: "busy" });
  await expect.poll(cells).toEqual(["active null"]);

  const report = await fleetOk(scratch, ["show", "read"]);
  expect(report).toMatch(/› Sleep\n.*Bash: sleep 60\b/);
  expect(report).toMatch(
    /\d\d:\d\d:\d\d +active +Status from the agent's status file\n.*waiting \(permission\) +Request from a hook/,
  );
});

test("a status file of another shape, or of a pid's earlier process, is passed over", async () => {
  const { scratch, observer } = await observed();
  const [reshaped, reused, sound] = [1, 2, 3].map(() => standIn(scratch, "claude"));
  writeStatus(scratch, reshaped, { sessionId: "reshaped", status: { is: "busy" } });
  writeStatus(scratch, reused, { sessionId: "reused", status: "busy", statusUpdatedAt: Date.now() - 60_000 });
  writeStatus(scratch, sound, { sessionId: "sound", status: "waiting", waitingFor: "input needed" });
  await expect.poll(observer.list).toMatchObject([{ sessionId: "sound", state: "waiting", reason: "input" }]);
});

test("a second account's folder is found through its hooks", async () => {
  const { scratch, cells } = await observed();
  const agent = standIn(scratch, "claude");
  await agent.fire("UserPromptSubmit", { prompt: "Go" }, { CLAUDE_CONFIG_DIR: scratch.path("work") });
  // A status from the same millisecond as the prompt would count as older.
  await expect.poll(cells).toEqual(["thinking null"]);
  const promptSeenAt = Date.now();
  await expect.poll(() => Date.now()).toBeGreaterThan(promptSeenAt);
  const status = { sessionId: "s1", cwd: "/projects/shop", status: "idle", statusUpdatedAt: Date.now() };
  scratch.write(`work/sessions/${agent.pid}.json`, JSON.stringify(status));
  await expect.poll(cells).toEqual(["idle interrupted"]);
});

test("a profile's name is not shown on another kind of agent that inherits it", async () => {
  const { scratch, observer } = await observed();
  for (const tool of ["claude", "codex"]) {
    await standIn(scratch, tool).fire(
      "UserPromptSubmit",
      { prompt: "Go" },
      { FLEET_MODEL_NAME: "work", FLEET_MODEL_TOOL: "claude" },
    );
  }
  expect(await observer.list()).toMatchObject([
    { tool: "claude", profile: "work" },
    { tool: "codex", profile: null },
  ]);
});

test("a death in mid-turn is a crash until it has been seen", async () => {
  const { scratch, observer, cells } = await observed();
  const agent = standIn(scratch, "claude");
  await agent.fire("PreToolUse", sleepCall);
  await expect.poll(cells).toEqual(["active null"]);
  await agent.kill();
  await expect.poll(cells).toEqual(["failed crash"]);
  await observer.call("mark", { session: "claude:s1", as: "Seen" });
  expect(await cells()).toEqual(["offline exited"]);
});

test("a pid whose process started after the event is another program's", async () => {
  const scratch = testHome();
  const paths = installHookScript(scratch);
  const agent = standIn(scratch, "claude");
  await agent.fire("PostToolUse", sleepCall);
  expect(await listed(scratch)).toMatchObject([{ pid: agent.pid }]);
  const earlier = new Date(Date.now() - 60_000);
  utimesSync(join(paths.inbox, inboxFiles(scratch)[0]), earlier, earlier);
  expect(await listed(scratch, "--all")).toMatchObject([{ state: "offline" }]);
});

test("only the end of a huge transcript is read, and then only its new bytes", async () => {
  const { scratch, observer, cells } = await observed();
  const rollout = scratch.path("rollout.jsonl");
  scratch.write("rollout.jsonl", "");
  truncateSync(rollout, 100 * 1024 * 1024);
  const bytesRead = () => Number(/rchar: (\d+)/.exec(readFileSync(`/proc/${observer.pid}/io`, "utf8"))[1]);
  const before = process.platform === "linux" && bytesRead();

  const agent = standIn(scratch, "codex", { transcript_path: rollout });
  for (const turn_id of ["a", "b", "c"]) {
    await agent.fire("UserPromptSubmit", { prompt: "Go", turn_id });
    await expect.poll(cells).toEqual(["thinking null"]);
    const payload = { type: "task_complete", turn_id, error: { message: "429 Too Many Requests" } };
    appendFileSync(rollout, `\n${JSON.stringify({ timestamp: new Date(), type: "event_msg", payload })}\n`);
    await expect.poll(cells).toEqual(["failed rate_limit"]);
  }
  if (before) expect(bytesRead() - before).toBeLessThan(2 * 1024 * 1024);
});

test("a selector that fits none exits 3, and one that fits several lists them", async () => {
  const { scratch, observer } = await observed();
  await observer.send(
    ...["a1", "a2"].map((session_id) => ({ event: "SessionStart", session_id, cwd: "/projects/shop" })),
  );
  expect(await fleet(scratch, ["show", "zebra"])).toMatchObject({
    code: 3,
    stderr: expect.stringContaining("fleet ls"),
  });
  expect(await fleet(scratch, ["show", "shop"])).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/claude:a1[\s\S]*claude:a2|claude:a2[\s\S]*claude:a1/),
  });
  expect(await fleetOk(scratch, ["show", "a2"])).toContain("shop#a2");
});
