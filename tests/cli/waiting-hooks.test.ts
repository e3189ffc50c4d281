import { appendFileSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { stopObserver } from "@fleet/observer-core/client";
import { expect, test } from "vitest";
import { installHookScript, journal } from "../support/hooks.js";
import { notifications } from "../support/notifications.js";
import { fleetOk, startObserver } from "../support/observer.js";
import { askingAgent, bash, decisionOf, openRequests } from "../support/requests.js";
import { standIn } from "../support/stand-in.js";
import { testHome } from "../support/test-home.js";
import { until } from "../support/until.js";

const answerable = (observer) =>
  until("the request to be answerable", async () => (await openRequests(observer)).find((each) => each.answerable));

async function allow(observer) {
  const { id, session } = await answerable(observer);
  await observer.call("answer", { session, request: id, answer: { type: "allow" }, from: "web" });
}

const requestsIn = (scratch) => journal(scratch).filter(({ event }) => event === "Request");

/** A request that is made while no observer runs. */
async function unobserved(fields = bash("git push")) {
  const scratch = testHome();
  installHookScript(scratch);
  const agent = standIn(scratch, "claude");
  await agent.fire("PreToolUse", fields);
  const decision = agent.hook("PermissionRequest", fields).then(decisionOf);
  await until("the alert", () => notifications(scratch).length > 0);
  return { scratch, agent, decision };
}

test("a request from before the observer is alerted once, and answerable in full when one comes", async () => {
  const command = `echo ${"x".repeat(20_000)}`;
  const { scratch, decision } = await unobserved(bash(command));
  const observer = await startObserver(scratch);
  const { session } = await answerable(observer);
  expect((await observer.call("show", { session })).requests).toMatchObject([{ detail: { command, cut: null } }]);
  await allow(observer);
  expect(await decision).toEqual({ behavior: "allow" });
  expect([requestsIn(scratch).length, notifications(scratch).length]).toEqual([1, 1]);
});

test("a request keeps its id and its text across a stop and a kill, whatever is reported meanwhile", async () => {
  const scratch = testHome();
  const { observer, ask } = await askingAgent(scratch);
  const { id, session, decision } = await ask(bash("git push"));
  await stopObserver(observer.paths);
  const second = await startObserver(scratch);
  await answerable(second);
  await second.kill();
  const third = await startObserver(scratch);
  const forged = { tool: "claude", session_id: "s1", request_id: id };
  await third.send({ ...forged, event: "Answer", reason: "allow" }, { ...forged, event: "Request", ...bash("ls") });
  await answerable(third);
  expect((await third.call("show", { session })).requests).toMatchObject([{ id, detail: { command: "git push" } }]);
  await allow(third);
  expect(await decision).toEqual({ behavior: "allow" });
});

test("an answer that was journalled but never reached the hook is taken back", async () => {
  const scratch = testHome();
  const { observer, ask } = await askingAgent(scratch);
  const { decision } = await ask(bash("git push"));
  await observer.kill();
  const last = journal(scratch).at(-1);
  const answer = { ...last, seq: last.seq + 1, event: "Answer", via: "user", reason: "deny" };
  const [segment] = readdirSync(observer.paths.journal).filter((name) => name.endsWith(".jsonl"));
  appendFileSync(join(observer.paths.journal, segment), `${JSON.stringify(answer)}\n`);
  await allow(await startObserver(scratch));
  expect(await decision).toEqual({ behavior: "allow" });
});

test.each([
  ["its call ends", ({ agent }) => agent.fire("PostToolUse", bash("git push"))],
  ["its turn is interrupted", ({ agent }) => agent.fire("Interrupt")],
  ["its agent dies", ({ agent }) => agent.kill()],
  ["fleet is removed", ({ scratch }) => rmSync(scratch.fleetHome, { recursive: true, maxRetries: 5 })],
  [
    "its agent's status file moves on",
    ({ scratch, agent }) => {
      const status = { sessionId: "s1", cwd: "/projects/shop", status: "busy", statusUpdatedAt: Date.now() };
      scratch.write(`.claude/sessions/${agent.pid}.json`, JSON.stringify(status));
    },
  ],
])("with no observer, a hook leaves in silence when %s", async (_, happen) => {
  const asked = await unobserved();
  await happen(asked);
  expect(await asked.decision).toBeUndefined();
});

test("the end of another call, agent or session doesn't end the wait", async () => {
  const { scratch, agent, decision } = await unobserved();
  await agent.fire("PostToolUse", bash("ls"));
  await agent.fire("SubagentStop", { agent_id: "helper" });
  await agent.fire("Stop", { session_id: "other" });
  // A second hook has looked at the same events by the time that it leaves.
  const witness = agent.hook("PermissionRequest", bash("pwd"));
  await until("the second request", () => requestsIn(scratch).length === 2);
  await agent.fire("PostToolUse", bash("pwd"));
  await witness;
  await allow(await startObserver(scratch));
  expect(await decision).toEqual({ behavior: "allow" });
});

test.each([
  ["a subagent's", "claude", { agent_id: "helper" }, {}],
  ["a headless run's", "claude", {}, { CLAUDE_CODE_ENTRYPOINT: "sdk-cli" }],
  ["Codex's", "codex", {}, {}],
])("%s hook, which would hold its agent up, never waits for an observer to come", async (_, tool, fields, env) => {
  const scratch = testHome();
  installHookScript(scratch);
  const hook = await standIn(scratch, tool).hook("PermissionRequest", { ...bash("ls"), ...fields }, env);
  expect(decisionOf(hook)).toBeUndefined();
  await expect.poll(() => requestsIn(scratch)).toMatchObject([{ summary: "Bash: ls" }]);
});

test("a deaf observer loses the hooks that hide a prompt, and keeps the others", async () => {
  const scratch = testHome();
  const { observer, agent, ask } = await askingAgent(scratch);
  await fleetOk(scratch, ["away", "on"]);
  const [open, hidden] = [await ask(bash("one")), await ask({ ...bash("two"), agent_id: "a" })];
  process.kill(observer.pid, "SIGSTOP");
  const late = await agent.hook("PermissionRequest", { ...bash("three"), agent_id: "b" });
  expect([decisionOf(late), await hidden.decision]).toEqual([undefined, undefined]);
  process.kill(observer.pid, "SIGCONT");
  await expect
    .poll(async () => (await openRequests(observer)).map(({ summary, answerable }) => [summary, answerable]))
    .toEqual([
      ["Bash: one", true],
      ["Bash: two", false],
      ["Bash: three", false],
    ]);
  await agent.kill();
  expect(await open.decision).toBeUndefined();
});
