import { setTimeout as pause } from "node:timers/promises";
import { expect, test } from "vitest";
import { fleet } from "../support/cli.js";
import { createRepository } from "../support/git.js";
import { installHookScript } from "../support/hooks.js";
import { LONG_ANSWER } from "../support/long-answer.js";
import { notifications } from "../support/notifications.js";
import { fleetOk, listed, shown, startObserver } from "../support/observer.js";
import { askingAgent, bash, writeConfig } from "../support/requests.js";
import { KEYS, openTerminal } from "../support/terminal.js";
import { testHome } from "../support/test-home.js";
import { talkingAgent } from "../support/transcripts.js";
import { channelStage } from "./support/channels.js";
import { pi } from "./support/drivers/index.js";
import { hold, say } from "./support/model/steps.js";
import { startSshd } from "./support/sshd.js";
import { createTmux } from "./support/tmux.js";

async function twoMachines() {
  const far = testHome();
  const there = await askingAgent(far);
  const near = testHome();
  const sshd = await startSshd(near, far);
  return { near, far, sshd, there, here: await startObserver(near) };
}

test("a request on another machine is answered from this dashboard, also after the link was cut", async () => {
  const { near, sshd, there, here } = await twoMachines();
  await fleetOk(near, ["host", "add", "devbox"]);
  const terminal = await openTerminal(near);
  async function allow(command: string) {
    await terminal.waitFor(new RegExp(`devbox/shop[\\s\\S]* {2}${command}[\\s\\S]*y allow once`));
    // The dashboard ignores y for half a second after a request has changed.
    await pause(600);
    terminal.press("y");
  }

  const first = await there.ask(bash("git push"));
  await expect.poll(() => notifications(near)).toMatchObject([{ title: "fleet: devbox/shop needs permission" }]);
  await here.send({ event: "Request", tool: "devbox/claude", session_id: "s1", request_id: first.id, ...bash("ls") });
  expect(await shown(near, "devbox/shop")).toMatchObject({
    id: "devbox/claude:s1",
    host: "devbox",
    requests: [{ detail: { command: "git push" } }],
  });
  await allow("git push");
  expect(await first.decision).toEqual({ behavior: "allow" });
  await first.finish();
  await terminal.waitFor("thinking");

  sshd.cut();
  await terminal.waitFor("out of reach: thinking");
  const second = await there.ask(bash("npm publish"));
  await expect.poll(() => fleetOk(near, ["host", "list"])).toMatch(/devbox.*out of reach/);
  await sshd.start();
  await allow("npm publish");
  expect(await second.decision).toEqual({ behavior: "allow" });

  const waited = fleet(near, ["wait", "devbox/shop", "--for", "idle", "--timeout", "30s"]);
  await there.agent.fire("Stop");
  expect((await waited).code).toBe(0);
  await fleetOk(near, ["away", "on"]);
  expect((await there.observer.call("status", {})).away).toBe(true);
  await fleetOk(near, ["host", "remove", "devbox"]);
  expect(await listed(near, "--all")).toEqual([]);
});

test("Enter opens a remote session's tmux pane through ssh, and the dashboard comes back", async () => {
  const { near, far } = await twoMachines();
  const tmux = createTmux(far);
  const pane = tmux.openPane();
  pane.run([
    "sh",
    "-c",
    `echo '{"session_id":"s","cwd":"/src/shop"}' | ${installHookScript(far).launcher} claude Stop ${pane.pid}; echo $((6 * 7))`,
  ]);
  await pane.waitFor(/^42$/m);
  tmux.command("new-window", "cat");
  await fleetOk(near, ["host", "add", "devbox"]);
  const terminal = await openTerminal(near);
  await terminal.waitFor(/✓ devbox\/shop[\s\S]*Enter go/);
  terminal.press(KEYS.enter);
  await terminal.waitFor(/^42$/m);
  // Every key must reach the pane, and none the dashboard that waits behind it.
  let typed = "";
  for (const letter of "abcdefghij") {
    terminal.press(letter);
    typed += letter;
    await terminal.waitFor(`$ ${typed}`);
  }
  tmux.command("detach-client", "-s", tmux.command("display-message", "-p", "-t", pane.id, "#S"));
  await terminal.waitFor("· devbox/shop");
  terminal.press("?");
  await terminal.waitFor("Help");
  expect(await listed(far)).toMatchObject([{ seen: true }]);
});

test("a machine that can't be linked to is not added, and fleet says why", async () => {
  const { near, far, sshd } = await twoMachines();
  far.program("newer", "echo 'fleet-link 2 9.0.0'; cat");
  far.program("older", "echo 'Unknown argument: link' >&2; exit 2");
  const why = async (...flags: string[]) => (await fleet(near, ["host", "add", "devbox", ...flags])).stderr;
  expect(await why("--command", "newer")).toMatch(/fleet 9.0.0 on devbox speaks protocol 2, and this one 1.\nUpgrade/);
  expect(await why("--command", "older")).toContain("older version");
  expect(await why("--command", "absent")).toContain("`absent` is not found on devbox");
  sshd.cut();
  expect(await why()).toMatch(/ssh can't reach devbox.*refused/);
  expect(JSON.parse(await fleetOk(near, ["host", "list", "--json"]))).toEqual([]);
});

test("another machine's conversation and changes are read through its link, also once it has left the list", async () => {
  const [far, near] = [testHome(), testHome()];
  createRepository(far, "shop", { a: "" });
  const agent = talkingAgent(far, { cwd: far.path("shop") });
  await Promise.all([startObserver(far), startSshd(near, far), startObserver(near)]);
  await agent.turn("Move the cart", LONG_ANSWER, () => agent.write("shop/new", "new\n"));
  await fleetOk(near, ["host", "add", "devbox"]);
  await expect.poll(() => listed(near)).toMatchObject([{ title: "Move the cart", changes: { added: 1 } }]);
  await fleetOk(near, ["rename", "devbox/shop", "Carts"]);
  expect(await listed(far)).toMatchObject([{ title: "Carts" }]);
  expect(await fleetOk(near, ["last", "Carts"])).toBe(`${LONG_ANSWER}\n`);
  expect(await fleetOk(near, ["diff", "devbox/shop"])).toMatch(/^diff --git a\/new b\/new\n[\s\S]*\+new\n$/);

  await agent.fire("SessionStart", { session_id: "next", source: "clear" });
  await expect.poll(() => listed(near, "--all")).toMatchObject([{ sessionId: "next" }]);
  expect(await fleetOk(near, ["log", `devbox/${agent.id}`])).toContain("Move the cart");
});

test("another machine's session takes a reply, a queue and an interrupt", async () => {
  const there = await channelStage();
  const near = testHome();
  writeConfig(near, { control: { enabled: true } });
  const [{ becomes }] = await Promise.all([there.open(pi), startSshd(near, there.scratch), startObserver(near)]);
  await fleetOk(near, ["host", "add", "devbox"]);
  await expect.poll(() => listed(near)).toMatchObject([{ actions: ["prompt"] }]);
  there.model.script("Reply", [say("Replied.")]);
  there.model.script("Think", [hold()]);
  there.model.script("Queued", [say("At last.")]);
  expect(await fleetOk(near, ["send", "devbox/project", "Reply", "--wait"])).toBe("Replied.\n");
  await fleetOk(near, ["send", "devbox/project", "Think"]);
  await fleetOk(near, ["send", "devbox/project", "Queued", "--queue"]);
  await fleetOk(near, ["interrupt", "devbox/project"]);
  await becomes("idle/interrupted");
  expect(JSON.parse(await fleetOk(near, ["queue", "--json"]))).toMatchObject([
    { name: "devbox/project", text: "Queued", held: "The turn was interrupted." },
  ]);
  await fleetOk(near, ["queue", "devbox/project", "--resume"]);
  await expect.poll(() => listed(near)).toMatchObject([{ lastMessage: "At last." }]);
});
