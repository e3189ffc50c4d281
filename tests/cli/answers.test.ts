import { expect, test } from "vitest";
import { fleet } from "../support/cli.js";
import { journal } from "../support/hooks.js";
import { fleetOk } from "../support/observer.js";
import { askingAgent, bash, decisionOf, openRequests, writeConfig } from "../support/requests.js";
import { standIn } from "../support/stand-in.js";
import { testHome } from "../support/test-home.js";

const ALLOW = { type: "allow" } as const;

async function enabled(tool?: string, config = {}) {
  const scratch = testHome();
  writeConfig(scratch, { control: { enabled: true }, ...config });
  const parts = await askingAgent(scratch, tool);
  const answer = ({ id, session }, given) =>
    parts.observer.call("answer", { session, request: id, answer: given, from: "dashboard" });
  return { scratch, answer, ...parts };
}

test("commands refuse until control is enabled, and then an answer is sent once and journalled", async () => {
  const scratch = testHome();
  const { observer, ask } = await askingAgent(scratch);
  const { id, session, decision, finish } = await ask(bash("git push"));
  for (const args of [
    ["allow", id],
    ["send", "shop", "hi"],
  ]) {
    expect(await fleet(scratch, args)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("control.enabled true"),
    });
  }
  await expect(observer.call("answer", { session, request: id, answer: ALLOW, from: "command" })).rejects.toThrow(
    /may not act/,
  );

  writeConfig(scratch, { control: { enabled: true } });
  await fleetOk(scratch, ["allow", id]);
  expect(await decision).toEqual({ behavior: "allow" });
  expect(await openRequests(observer)).toMatchObject([{ sent: "allow", answerable: false }]);
  expect((await fleet(scratch, ["deny", id])).code).toBe(3);
  await finish();
  expect(await observer.list()).toMatchObject([{ state: "thinking" }]);
  expect(journal(scratch).filter(({ event }) => event === "Answer")).toMatchObject([
    { request_id: id, reason: "allow", summary: "Bash: git push", from: "command" },
  ]);
});

test("a denial carries its note and never ends the turn; questions and plans get their own replies", async () => {
  const { scratch, answer, ask } = await enabled();
  const push = await ask(bash("git push"));
  await fleetOk(scratch, ["deny", push.id, "-m", "Open a pull request"]);
  expect(await push.decision).toEqual({ behavior: "deny", message: "Open a pull request" });

  const options = [{ label: "Red" }, { label: "Blue" }];
  const questions = [
    { question: "One?", options },
    { question: "Many?", options, multiSelect: true },
  ];
  const asked = await ask({ tool_name: "AskUserQuestion", tool_input: { questions } });
  await expect(answer(asked, ALLOW)).rejects.toThrow("doesn't take an approval");
  await expect(answer(asked, { type: "choose", answers: [["Red"]] })).rejects.toThrow("asks 2 question");
  await expect(answer(asked, { type: "choose", answers: [["Red", "Blue"], ["Red"]] })).rejects.toThrow(
    "takes one choice",
  );
  await fleetOk(scratch, ["answer", asked.id, "007", "Red, Blue"]);
  expect(await asked.decision).toEqual({
    behavior: "allow",
    updatedInput: { questions, answers: { "One?": "007", "Many?": "Red, Blue" } },
  });

  const tool_input = { plan: `# Plan\n${"step\n".repeat(5000)}`, planFilePath: "/plans/a.md" };
  const plan = await ask({ tool_name: "ExitPlanMode", tool_input });
  await answer(plan, ALLOW);
  expect(await plan.decision).toMatchObject({ behavior: "allow", updatedInput: tool_input });
});

test("a request that was answered in the terminal is released in silence, and the next one stays", async () => {
  const { scratch, observer, agent, answer, ask } = await enabled();
  const [first, second] = [await ask(bash("one")), await ask(bash("two"))];
  await first.finish();
  expect(await first.decision).toBeUndefined();
  await expect(answer(first, ALLOW)).rejects.toThrow("no longer open");
  expect(await openRequests(observer)).toMatchObject([{ id: second.id, answerable: true }]);

  // The status file alone tells of this one, and has only just been written.
  const status = { sessionId: "s1", cwd: "/projects/shop", status: "busy", statusUpdatedAt: Date.now() };
  scratch.write(`.claude/sessions/${agent.pid}.json`, JSON.stringify(status));
  await expect(answer(second, { type: "deny" })).rejects.toThrow("no longer open");
  expect(await second.decision).toBeUndefined();
});

test("nothing on fleet.sock answers a held request or changes its text", async () => {
  const { scratch, observer, ask } = await enabled();
  const command = `echo ${"x".repeat(20_000)}\nrm -rf ~`;
  const { id, session, decision } = await ask(bash(command));
  const forged = { tool: "claude", session_id: "s1", request_id: id, via: "user", from: "dashboard" };
  const harmless = { event: "Request", request_kind: "permission", ...bash("ls") };
  await observer.send(
    { ...forged, event: "Answer", reason: "allow" },
    { v: 1, id: 1, method: "answer", session, request: id, answer: ALLOW, from: "dashboard" },
    { ...forged, ...harmless },
    { ...forged, ...harmless, session_id: "decoy" },
  );
  expect((await observer.call("show", { session })).requests).toMatchObject([
    { sent: null, answerable: true, detail: { command } },
  ]);
  expect((await observer.call("show", { session: "claude:decoy" })).requests).toMatchObject([{ answerable: false }]);
  expect(await fleet(scratch, ["allow", id])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("Several sessions"),
  });

  await observer.send({ ...forged, event: "RequestResolved" }, { ...forged, ...harmless });
  expect(await decision).toBeUndefined();
  expect((await openRequests(observer)).filter(({ answerable }) => answerable)).toEqual([]);
});

test("a hook that would hide the prompt waits only in away mode, and a headless one not even then", async () => {
  const { scratch, observer, agent, ask } = await enabled();
  const fromSubagent = (command: string) => ({ ...bash(command), agent_id: command });
  expect(decisionOf(await agent.hook("PermissionRequest", fromSubagent("one")))).toBeUndefined();
  expect(await openRequests(observer)).toMatchObject([{ summary: "Bash: one", answerable: false }]);

  expect(await fleetOk(scratch, ["away", "on"])).toBe("on\n");
  const headless = await agent.hook(
    "PermissionRequest",
    { ...bash("run"), session_id: "p" },
    { CLAUDE_CODE_ENTRYPOINT: "sdk-cli" },
  );
  expect(decisionOf(headless)).toBeUndefined();
  const visited = await ask(fromSubagent("two"));
  await observer.call("mark", { session: visited.session, as: "Seen" });
  expect(await visited.decision).toBeUndefined();

  const [hidden, main] = [await ask(fromSubagent("three")), await ask(bash("four"))];
  expect(await fleetOk(scratch, ["away", "off"])).toBe("off\n");
  expect(await hidden.decision).toBeUndefined();
  expect((await openRequests(observer)).filter(({ answerable }) => answerable)).toMatchObject([{ id: main.id }]);
});

const planning = { tool_name: "ExitPlanMode", tool_input: { plan: "# Plan" }, permission_mode: "plan" };
const modeOf = async ({ decision }) => (await decision).updatedPermissions[0].mode;

test.each([
  [[], "default"],
  [["acceptEdits", "default"], "default"],
  [["default", "acceptEdits"], "acceptEdits"],
  [["auto"], "auto"],
])("after turns in %j, an approved plan goes on in %s, and says so", async (earlier, mode) => {
  const { scratch, agent, ask } = await enabled();
  for (const permission_mode of earlier) {
    await agent.fire("UserPromptSubmit", { prompt: permission_mode, permission_mode });
    await agent.fire("Stop", { permission_mode });
  }
  // Shift-Tab passes this mode on its way to plan mode.
  await agent.fire("Notification", { notification_type: "idle_prompt", permission_mode: "acceptEdits" });
  await agent.fire("UserPromptSubmit", { prompt: "Plan it", permission_mode: "plan" });
  const plan = await ask(planning);
  expect(await fleetOk(scratch, ["show", "shop"])).toMatch(new RegExp(`--mode ${mode} .*\\(default\\)`));
  expect((await fleet(scratch, ["allow", plan.id])).stderr).toContain(`goes on in mode ${mode}`);
  expect(await modeOf(plan)).toBe(mode);
});

test("--mode takes one of the plan's modes, and nothing else", async () => {
  const { scratch, answer, ask } = await enabled();
  const [plan, command] = [await ask(planning), await ask(bash("ls"))];
  expect(await fleet(scratch, ["allow", plan.id, "--mode", "bypassPermissions"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("Choose one of default (manually approve edits), acceptEdits"),
  });
  await expect(answer(plan, { ...ALLOW, mode: "auto" })).rejects.toThrow('offers no mode "auto"');
  await expect(answer(command, { ...ALLOW, mode: "default" })).rejects.toThrow("offers no mode");
  await fleetOk(scratch, ["allow", plan.id, "--mode", "acceptEdits"]);
  expect(await modeOf(plan)).toBe("acceptEdits");
});

test("each request that takes no answer says why, and what would make it take one", async () => {
  const { scratch, observer, agent, answer } = await enabled();
  const asking = { event: "Request", request_kind: "permission", ...bash("ls") };
  await agent.hook("PermissionRequest", { ...bash("ls"), session_id: "sub", agent_id: "helper" });
  await agent.hook("PermissionRequest", { ...bash("ls"), session_id: "run" }, { CLAUDE_CODE_ENTRYPOINT: "sdk-cli" });
  await agent.hook("Elicitation", { session_id: "form", message: "Your name?" });
  await standIn(scratch, "codex").hook("PermissionRequest", { ...bash("ls"), session_id: "bare" });
  await observer.send({ ...asking, tool: "claude", session_id: "told" }, { ...asking, tool: "pi", session_id: "pi" });
  await observer.call("ingest", { tool: "claude", host: "box", payload: { ...asking, session_id: "far" } });

  const refusals = {};
  for (const request of await openRequests(observer)) {
    const { sessionId, requests } = await observer.call("show", { session: request.session });
    const { message, hint } = await answer(request, ALLOW).catch((error) => error);
    expect(`${message} ${hint}`).toBe(requests[0].refusal);
    refusals[sessionId] = requests[0].refusal;
  }
  expect(refusals).toEqual({
    sub: expect.stringMatching(/hides its own prompt.*fleet away on/),
    run: expect.stringMatching(/no terminal.*away\.headless true/),
    form: expect.stringMatching(/this kind of dialog.*its terminal/),
    bare: expect.stringMatching(/only into tmux.*fleet away on/),
    told: expect.stringMatching(/fleet\.sock.*fleet hooks install/),
    pi: expect.stringMatching(/Pi gives fleet no way.*its terminal/),
    far: expect.stringMatching(/over HTTP.*fleet host add/),
  });
  await observer.kill();
  expect(await fleetOk(scratch, ["show", "claude:sub"])).toMatch(/No observer runs.*fleet observer start/);
});
