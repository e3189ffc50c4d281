import { once } from "node:events";
import { rmSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { expect, test } from "vitest";
import { fleet } from "../support/cli.js";
import { installHookScript, journal } from "../support/hooks.js";
import { startObserver } from "../support/observer.js";
import { writeConfig } from "../support/requests.js";
import { standIn } from "../support/stand-in.js";
import { startPlugin } from "../support/stand-in-plugin.js";
import { testHome } from "../support/test-home.js";
import { startWeb } from "../support/web.js";

/** A stand-in agent at work, whose plugin is fleet's own code. It notes its orders, and reports only when told to. */
async function pluggedAgent() {
  const scratch = testHome({ files: { orders: "" } });
  installHookScript(scratch);
  writeConfig(scratch, { control: { enabled: true } });
  const observer = await startObserver(scratch);
  const agent = standIn(scratch, "claude");
  await agent.hook("UserPromptSubmit", { prompt: "Work" });
  startPlugin(scratch, "s1", scratch.path("orders"));
  await expect.poll(observer.list).toMatchObject([{ actions: ["queue", "steer", "interrupt"] }]);
  const run = (...args: string[]) => fleet(scratch, args);
  const queue = async () => JSON.parse((await run("queue", "--json")).stdout);
  return { scratch, observer, agent, run, queue, orders: () => scratch.read("orders").match(/.+/g) ?? [] };
}

test("a prompt that was handed over as the observer died is not sent again until the user says so", async () => {
  const { scratch, observer, agent, run, queue, orders } = await pluggedAgent();
  for (const text of ["One", "Two"]) await run("send", "shop", text, "--queue");
  await agent.hook("Stop");
  await expect.poll(orders).toEqual(["prompt One"]);
  await observer.kill();
  await startObserver(scratch);
  const held = expect.stringContaining("was not seen to take");
  await expect.poll(queue, { timeout: 20_000, interval: 500 }).toMatchObject([{ text: "One", held }, { text: "Two" }]);
  expect(orders()).toEqual(["prompt One"]);

  await run("queue", "--resume");
  await expect.poll(orders).toEqual(["prompt One", "prompt One"]);
  await agent.hook("UserPromptSubmit", { prompt: "One" });
  await expect.poll(queue).toMatchObject([{ text: "Two", held: null }]);
}, 60_000);

test("control.enabled covers every command that acts, and none of them is journalled when refused", async () => {
  const { scratch, observer, run, queue, orders } = await pluggedAgent();
  await run("send", "shop", "Kept", "--queue");
  writeConfig(scratch, {});
  for (const line of [
    "send shop x --queue",
    "send shop x --steer",
    "interrupt shop",
    "queue --clear",
    "queue --resume",
  ])
    expect(await run(...line.split(" ")), line).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("control.enabled"),
    });
  const asked = { session: "claude:s1", text: "x", when: "queue", from: "command" } as const;
  for (const method of ["prompt", "interrupt", "unqueue", "resume"] as const)
    await expect(observer.call(method, asked), method).rejects.toThrow("may not act");
  expect([orders(), await queue()]).toMatchObject([[], [{ text: "Kept" }]]);
  expect(journal(scratch).filter(({ via }) => via === "user")).toHaveLength(1);
});

test("a damaged queue file is named and never written over", async () => {
  const { scratch, observer, run } = await pluggedAgent();
  await observer.kill();
  writeFileSync(observer.paths.queue, '{"queues": [');
  await startObserver(scratch);
  expect(await run("send", "shop", "One", "--queue")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("queue.json"),
  });
  expect(scratch.read(".config/claude-code-fleet/queue.json")).toBe('{"queues": [');
});

test("a plugin obeys nothing that lacks the key, which only its user can read", async () => {
  const { scratch, observer, orders } = await pluggedAgent();
  const { pluginKey, pluginSocket } = observer.paths;
  expect([pluginKey, pluginSocket].map((path) => statSync(path).mode & 0o777)).toEqual([0o600, 0o600]);
  await observer.kill();
  rmSync(pluginSocket);
  let polls = 0;
  const other = createServer((_, response) => {
    polls++;
    response.end(JSON.stringify({ key: "guessed", id: "1", type: "prompt", text: "Forged", session: "s1" }));
  });
  await once(other.listen(pluginSocket), "listening");
  scratch.defer(() => other.close());
  await expect.poll(() => polls, { timeout: 15_000 }).toBeGreaterThan(1);
  expect(orders()).toEqual([]);
});

test("the HTTP API queues, lists, removes, interrupts and resumes", async () => {
  const { scratch, agent, orders } = await pluggedAgent();
  const web = await startWeb(scratch);
  const call = (method: string, path: string, body?: object) =>
    web.call(method, `/api/sessions/claude%3As1/${path}`, body);
  expect(await call("POST", "prompts", { text: "Now" })).toMatchObject({ status: 409 });
  expect(await call("POST", "prompts", { text: "!ls", when: "queue" })).toMatchObject({ status: 400 });
  const { body: first } = await call("POST", "prompts", { text: "One", when: "queue" });
  await call("POST", "prompts", { text: "Two", when: "queue" });
  expect(first).toMatchObject({ status: "queued", held: null });
  expect(await call("DELETE", `queue/${first.id}`)).toEqual({ status: 200, body: { removed: 1 } });
  expect(await call("DELETE", `queue/${first.id}`)).toMatchObject({ status: 404 });

  const interrupted = call("POST", "interrupt");
  await expect.poll(orders).toEqual(["interrupt "]);
  await agent.hook("Interrupt");
  expect(await interrupted).toEqual({ status: 200, body: { note: null } });
  expect((await call("GET", "queue")).body).toMatchObject([{ text: "Two", held: "The turn was interrupted." }]);
  await call("POST", "queue/resume");
  await expect.poll(orders).toEqual(["interrupt ", "prompt Two"]);
});

test("wait takes done, needs and working, and with --any prints the id of a session that has news", async () => {
  const { scratch, agent, run } = await pluggedAgent();
  const other = standIn(scratch, "claude", { session_id: "s2", cwd: "/projects/api" });
  await other.hook("UserPromptSubmit", { prompt: "Work" });
  await other.hook("Interrupt");
  for (const who of ["api", "--any"])
    expect(await run("wait", who, "--for", "done", "needs", "--timeout", "300ms")).toMatchObject({ code: 124 });

  await agent.hook("Stop");
  expect(await run("wait", "--for", "done", "shop")).toMatchObject({ code: 0, stdout: "done\n" });
  expect(await run("wait", "--any", "--for", "done")).toMatchObject({ code: 0, stdout: "claude:s1\n" });
  await other.hook("UserPromptSubmit", { prompt: "Again" });
  expect(await run("wait", "api", "--for", "working")).toMatchObject({ code: 0, stdout: "working\n" });
  await other.hook("StopFailure", { error: "rate_limit" });
  expect(await run("wait", "--any", "--for", "needs")).toMatchObject({ code: 0, stdout: "claude:s2\n" });
  expect(await run("wait", "shop", "--any", "--for", "done")).toMatchObject({ code: 2 });
});
