import { existsSync, readFileSync } from "node:fs";
import { fleetPaths } from "@fleet/hook-client";
import { shellQuote } from "@fleet/system";
import { expect, test } from "vitest";
import { CLI, run } from "../support/cli.js";
import { claudeInput, installHookScript } from "../support/hooks.js";
import { fleetOk, startObserver } from "../support/observer.js";
import { testHome } from "../support/test-home.js";
import { until } from "../support/until.js";
import { createTmux } from "./support/tmux.js";

const DOCS = readFileSync(new URL("../../docs/guides/scripting.md", import.meta.url), "utf8");
const AS_ROOT = process.getuid?.() === 0 ? [] : ["--map-root-user"];

function homeWithFleet() {
  const home = testHome();
  home.program("fleet", `exec node ${shellQuote(CLI)} "$@"`);
  return home;
}

async function observed() {
  const home = homeWithFleet();
  await fleetOk(home, ["hooks", "install", "--tools", "claude"]);
  return { home, observer: await startObserver(home), tmux: createTmux(home) };
}

test("the documented tmux lines show a name as text, jump to its pane and open the dashboard", async () => {
  const { home, observer, tmux } = await observed();
  const [work, agent, screen] = [tmux.openPane(), tmux.openPane(), tmux.openPane()];
  const name = "#(>x)#{pid}#[fg=red]%H#";
  const ask = { session_title: name, tool_name: "Bash", tool_input: { command: "rm -rf build" } };
  home.write("ask.json", claudeInput("PermissionRequest", ask));
  // The pane's shell stands in for the agent.
  agent.type(`${fleetPaths(home.env).launcher} claude Notification <ask.json\r`);
  await expect.poll(observer.list).toMatchObject([{ state: "waiting", name }]);

  home.write("tmux.conf", /```tmux\n(.+?)```/s.exec(DOCS)[1]);
  tmux.command("source-file", home.path("tmux.conf"));
  // A client in a pane, so that its status bar and popups can be read.
  screen.run(["env", "-u", "TMUX", "tmux", "-u", "-S", tmux.socket, "attach", "-t", work.id]);
  await screen.waitFor(`! 1 ${name} `);
  expect(existsSync(home.path("x"))).toBe(false);

  screen.press("C-b", "N");
  await screen.until("the jump", () => tmux.command("list-clients", "-F", "#{pane_id}") === agent.id);
  screen.press("C-b", "F");
  await screen.waitFor("rm -rf build");
  await screen.pressUntil("q", "the popup to close", () => !screen.shows("rm -rf build"));
});

test("the documented bash line completes commands, flags, values and names, and runs no name", async () => {
  const { home, observer, tmux } = await observed();
  const start = (session_id, title) => ({ event: "SessionStart", session_id, title });
  await observer.send(start("s1", "shop:main"), start("s2", "x $(>ran)"));
  const pane = tmux.openPane();
  pane.type(`${/\| bash \|.*`(eval .+)` \|/.exec(DOCS)[1]}; echo loaded$?\r`);
  await pane.waitFor("loaded0");
  for (const [typed, completed] of [
    ["fleet wa", "fleet wait"],
    ["shop:m", "wait shop:main"],
    ["--f", "shop:main --for"],
    ["id", "--for idle"],
    ["\x15fleet observer statu", "fleet observer status"],
    ["\x15fleet show x", "fleet show x\\ \\$\\(\\>ran\\)"],
  ]) {
    pane.type(`${typed}\t`);
    await pane.waitFor(completed);
  }
  expect(existsSync(home.path("ran"))).toBe(false);
});

test("wait doesn't take a found process for idle, and follows it once it reports", async () => {
  const { home, observer, tmux } = await observed();
  tmux.openPane().type("(exec -a codex cat)\r");
  const { id, pid } = await until("a found process", async () => (await observer.list())[0]);
  const pane = tmux.openPane();
  pane.type(`fleet wait ${id} --for idle offline; echo exit$?\r`);
  await pane.waitFor("its state is unknown");
  for (const event of ["UserPromptSubmit", "Stop"]) {
    await run(home, observer.paths.launcher, ["codex", event, String(pid)], { input: claudeInput(event) });
  }
  await pane.waitFor(/^exit\d/m);
  expect(pane.text()).toContain("\nidle\nexit0\n");
});

test.each([
  ["full", 'cat /dev/zero >"$HOME/filler" 2>/dev/null', /the disk that holds \S+ is full/],
  ["read-only", 'mount -o remount,ro "$HOME"', /can't be written to \(EROFS\)/],
])("doctor names a %s disk as the one fault", async (_, spoil, text) => {
  const home = homeWithFleet();
  const script = `mount -t tmpfs -o size=8m disk "$HOME" && cd && fleet hooks install --tools claude >&2 && { ${spoil}; fleet doctor --json; }`;
  const { code, stdout } = await run(home, "unshare", [...AS_ROOT, "--mount", "/bin/sh", "-c", script]);
  expect(code).toBe(1);
  const faults = JSON.parse(stdout).findings.filter(({ level }) => level === "fault");
  expect(faults).toMatchObject([{ name: "Disk", text: expect.stringMatching(text) }]);
});

test("doctor reports that the installing Node is gone and none is on the PATH", async () => {
  const home = homeWithFleet();
  await fleetOk(home, ["hooks", "install", "--tools", "claude"]);
  installHookScript(home, "/gone/node");
  // In a private mount namespace, where the system's own Node is covered by a file that can't be run.
  const script = `touch own plain && mount --bind "$0" own && for node in /usr/bin/node /bin/node; do [ ! -e $node ] || mount --bind plain $node; done; PATH=/usr/bin:/bin ./own "$1" doctor --json`;
  const { stdout } = await run(home, "unshare", [...AS_ROOT, "--mount", "sh", "-c", script, process.execPath, CLI]);
  const faults = JSON.parse(stdout).findings.filter(({ level }) => level === "fault");
  expect(faults).toMatchObject([{ name: "Node", text: expect.stringContaining("none is on the PATH") }]);
});
