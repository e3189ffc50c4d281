import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { CLI, fleet, run } from "../support/cli.js";
import { createRepository } from "../support/git.js";
import { homeWithModels } from "../support/models.js";
import { fleetOk, startObserver } from "../support/observer.js";
import { installStandIn } from "../support/stand-in-program.js";
import { KEYS, openTerminal } from "../support/terminal.js";
import { openPhone } from "./support/phone.js";
import { killTree, processTree } from "./support/processes.js";
import { createTmux } from "./support/tmux.js";
import { linkZellij } from "./support/zellij.js";

const PROMPT = `-n it's "$(touch pwned)" #{pane_id} #(touch pwned) \\;\n\`touch pwned\`;`;
const FOLDER = "-a 'b' $(touch pwned) #{pid} #(touch pwned);";
const KEY = "secret-key-for-work";

async function setUp(control: object = { enabled: true }) {
  const { home: scratch } = homeWithModels({ models: [{ name: "work", apiKey: KEY }] });
  scratch.write(".config/claude-code-fleet/config.json", JSON.stringify({ control }));
  scratch.program("fleet", `exec node '${CLI}' "$@"`);
  scratch.write(
    "start.sh",
    'fleet new work "$(cat prompt)" --cwd "./$(cat folder)" >selector 2>said; echo $? >code; exec cat',
  );
  scratch.write("prompt", PROMPT);
  scratch.write("folder", FOLDER);
  mkdirSync(scratch.path(FOLDER));
  const starts = installStandIn(scratch);
  const observer = await startObserver(scratch);
  const exec = (program: string, ...args: string[]) =>
    execFileSync(program, args, { env: scratch.env, encoding: "utf8" }).trim();
  // The server of the session "fleet" leaves the process tree.
  scratch.defer(() => run(scratch, "tmux", ["kill-server"]));
  return {
    ...{ scratch, observer, starts, exec },
    live: async () => (await observer.list()).filter(({ ended }) => !ended),
    /** Checks what `start.sh` has done, and returns the new session. */
    async started(kind: string) {
      await expect
        .poll(() => existsSync(scratch.path("code")) && scratch.read("code"), { timeout: 45_000 })
        .toBeTruthy();
      expect([scratch.read("code"), scratch.read("said")]).toEqual([
        "0\n",
        expect.stringContaining(`in a new ${kind}`),
      ]);
      const [{ cwd, args, env }] = starts();
      expect([cwd, args.slice(2), env.ANTHROPIC_AUTH_TOKEN]).toEqual([scratch.path(FOLDER), ["--", PROMPT], KEY]);
      expect([readdirSync(cwd), existsSync(scratch.path("pwned"))]).toEqual([[], false]);
      const session = await observer.call("find", { selector: scratch.read("selector").trim() });
      expect(session).toMatchObject({ profile: "work", terminal: { kind } });
      return session;
    },
  };
}

test("in tmux it opens a window behind the current one, with no key in any command line or left on disk", async () => {
  const { scratch, started, starts } = await setUp();
  const tmux = createTmux(scratch);
  const pane = tmux.openPane({ env: { FROM_SHELL: "it's\nhere" } });
  tmux.command("set-environment", "-g", "ANTHROPIC_API_KEY", "stale");
  pane.run(["sh", "start.sh"]);
  const { terminal, pid } = await started("tmux");
  expect(starts()[0].env).toMatchObject({ FROM_SHELL: "it's\nhere", TMUX_PANE: terminal.id });
  expect(starts()[0].env.ANTHROPIC_API_KEY).toBeUndefined();
  expect(tmux.command("display-message", "-p", "#{pane_id}")).toBe(pane.id);
  const commands = processTree(Number(tmux.command("display-message", "-p", "#{pid}"))).map(({ argv }) => argv);
  const shown = [...commands, tmux.command("list-panes", "-a", "-F", "#{pane_start_command}")].join("\n");
  expect(shown).not.toMatch(new RegExp(`${KEY}|fleet\\.js`));

  expect(readFileSync(starts()[0].args[1], "utf8")).toContain(KEY);
  tmux.command("kill-pane", "-t", terminal.id);
  await expect.poll(() => existsSync(`/proc/${pid}/cwd`)).toBe(false);
  await expect.poll(() => readdirSync(`${scratch.fleetHome}/launches`)).toEqual([]);
  expect((await fleet(scratch, ["restore", "--dry-run"])).stdout).toBe("");
});

test("in zellij it opens a tab, and leaves the focus where it was", async () => {
  const { scratch, started, exec } = await setUp();
  linkZellij(scratch);
  scratch.write(
    "layout.kdl",
    'layout { tab { pane command="cat"; }; tab focus=true { pane command="sh" { args "start.sh"; }; }; }',
  );
  scratch.defer(() => run(scratch, "zellij", ["kill-session", "work"]));
  createTmux(scratch).openPane().run(["zellij", "--session", "work", "--new-session-with-layout", "layout.kdl"]);
  const { terminal } = await started("zellij");
  expect(terminal.id).toBe("2");
  await expect.poll(() => exec("zellij", "--session", "work", "action", "list-clients")).toContain("terminal_1");
});

test("in kitty it opens a tab, and leaves the focus where it was", async () => {
  const { scratch, started, starts, exec } = await setUp();
  const xvfb = spawn("Xvfb", ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "800x600x24"], {
    env: scratch.env,
    stdio: ["ignore", "pipe", "ignore"],
  });
  scratch.defer(() => xvfb.kill() && once(xvfb, "exit"));
  const DISPLAY = `:${String((await once(xvfb.stdout, "data"))[0]).trim()}`;
  const socket = `unix:${scratch.root}/kitty.sock`;
  const options = ["-o", "allow_remote_control=socket-only", "--listen-on", socket];
  const kitty = spawn("kitty", [...options, "sh", "start.sh"], {
    cwd: scratch.home,
    env: { ...scratch.env, DISPLAY },
    stdio: "ignore",
  });
  scratch.defer(() => killTree(kitty.pid));
  expect((await started("kitty")).terminal.id).toBe("2");
  // With no window manager, nothing else gives a window the keyboard.
  exec("env", `DISPLAY=${DISPLAY}`, "xdotool", "windowfocus", "--sync", starts()[0].env.WINDOWID);
  await expect
    .poll(() => JSON.parse(exec("kitty", "@", "--to", socket, "ls"))[0].tabs.map(({ is_focused }) => is_focused))
    .toEqual([true, false]);
});

test("an agent that fails at once is reported, stays readable in its tab, and leaves no worktree", async () => {
  const { scratch, exec } = await setUp();
  const git = createRepository(scratch, "shop", { a: "" });
  const words = ["new", "work", "--detached", "--cwd=shop", "--worktree=fix"];
  expect(await fleet(scratch, words, { env: { FAIL: "3" } })).toMatchObject({
    code: 1,
    stdout: "",
    stderr: expect.stringContaining("with code 3"),
  });
  expect(exec("tmux", "capture-pane", "-p", "-t", "=fleet:")).toContain("Something is wrong");
  expect([git("branch"), readdirSync(scratch.path("fleet-worktrees"))]).toEqual(["* main", []]);
});

test("two resumes at once open one agent, and quitting tmux's last one is no loss", async () => {
  const { scratch, starts, live, exec } = await setUp();
  const { stdout } = await fleet(scratch, ["new", "claude", "--detached"]);
  const [{ id }] = await live();
  exec("tmux", "send-keys", "-t", "=fleet:", "C-d");
  await expect.poll(async () => (await run(scratch, "tmux", ["has-session"])).code).toBe(1);
  expect((await fleet(scratch, ["restore", "--dry-run"])).stdout).toBe("");
  const both = await Promise.all([1, 2].map(() => fleet(scratch, ["resume", stdout.trim(), "--detached"])));
  expect([both.map((each) => each.stdout).sort(), starts().length]).toEqual([["", `${id}\n`], 2]);
});

test("the dashboard starts a task, remembers its choices, and resumes from the list and in another folder", async () => {
  const { scratch, starts, live } = await setUp({});
  createRepository(scratch, "my shop", { a: "" });
  const pane = createTmux(scratch).openPane({ columns: 80, rows: 24 });
  pane.run(["claude"]);
  await pane.until("a session", () => starts().length === 1);
  await expect.poll(live).toMatchObject([{ reason: "done" }]);
  pane.press("C-d");
  pane.run(["fleet"]);
  await pane.waitFor("Enter resume");
  pane.press("c");
  await pane.waitFor(/New task[\s\S]*❯ Folder +~/);
  pane.type("/no shop");
  pane.press("Enter");
  await pane.waitFor('There is no folder "~/no shop"');
  for (const name of ["my shed", "my shell"]) mkdirSync(scratch.path(name));
  pane.press("C-u");
  pane.type("~/m\t");
  await pane.waitFor(/Folder +~\/my sh\n +~\/my shed\n +~\/my shell\n +~\/my shop\n/);
  pane.type("o\t");
  await pane.waitFor(/❯ Folder +~\/my shop\n/);
  pane.press("C-u");
  pane.type("~/my\\ shop ");
  await pane.waitFor("~/my\\ shop");
  for (const key of ["Tab", "Right", "Tab", "x", "Tab", "a", "C-j"]) {
    const before = pane.text();
    pane.press(key);
    await pane.until(`${key} to show`, () => pane.text() !== before || key === "C-j");
  }
  pane.paste("b\nc");
  await pane.waitFor(/Prompt +a\n +b\n +c/);
  pane.press("Enter");
  await pane.waitFor("Started Claude Code in a new tmux window.");
  const worktree = scratch.path("fleet-worktrees/my shop/x");
  expect(starts()[1]).toMatchObject({
    cwd: worktree,
    args: expect.arrayContaining(["a\nb\nc"]),
    env: { FLEET_MODEL_NAME: "work" },
  });
  pane.press("c");
  await pane.waitFor(/Folder +~\/my shop[\s\S]*Agent +work\n +Worktree +none[^\n]*\n +Prompt +none/);
  pane.press("Escape");
  await pane.waitFor("Enter resume");

  pane.press("Enter");
  await pane.waitFor("Resumed Claude Code in a new tmux window.");
  expect(starts()[2].args[0]).toBe("--resume");
  process.kill((await live()).find(({ cwd }) => cwd === worktree).pid);
  rmSync(worktree, { recursive: true });
  await pane.waitFor("OFFLINE (1)");
  pane.press("G");
  await pane.waitFor("Enter resume");
  pane.press("Enter");
  await pane.waitFor(/is gone[\s\S]*Resume in folder:/);
  pane.type("~/my shop");
  await pane.waitFor("folder: ~/my shop");
  pane.press("Enter");
  await expect
    .poll(() => starts()[3])
    .toMatchObject({ cwd: scratch.path("my shop"), env: { FLEET_MODEL_NAME: "work" } });
});

test("with no tabs the dashboard offers tmux or the command, resumes from history, and offers a restore once", async () => {
  const { scratch, starts, live, exec } = await setUp({});
  const row = {
    type: "user",
    uuid: "u",
    cwd: scratch.home,
    timestamp: new Date().toISOString(),
    message: { content: "An old idea" },
  };
  scratch.write(".claude/projects/-home/old-session.jsonl", `${JSON.stringify(row)}\n`);
  await fleetOk(scratch, ["hooks", "install", "--yes"]);
  let terminal = await openTerminal(scratch);
  await terminal.waitFor("c new task");
  terminal.press("H");
  await terminal.waitFor(/An old idea[\s\S]*Enter resume/);
  terminal.press(KEYS.enter);
  await terminal.waitFor(/can't open a tab[\s\S]*fleet resume claude:old-session/);
  terminal.press("t");
  await terminal.waitFor('Resumed Claude Code in the tmux session "fleet".');
  terminal.press("c");
  await terminal.waitFor("New task");
  terminal.press("\t\t\tit's\r");
  await terminal.waitFor(`fleet new claude 'it'\\''s' --cwd=${scratch.home}`);
  terminal.press("c");
  await terminal.waitFor("copy the command");
  expect(terminal.raw()).toContain(`\x1b]52;c;${btoa(`fleet new claude 'it'\\''s' --cwd=${scratch.home}`)}`);

  exec("tmux", "kill-server");
  await terminal.waitFor(/1 session went down.* O restores/);
  await terminal.hangUp();
  terminal = await openTerminal(scratch);
  await terminal.waitFor("OFFLINE");
  const screens = terminal.raw().length;
  terminal.press("O");
  await terminal.waitFor(/Resume 1 session, each in the tmux session[\s\S]*claude +~/);
  expect(terminal.raw().slice(0, screens)).not.toContain("went down");
  terminal.press("y");
  await terminal.waitFor("Restored 1 session.");
  expect([await live(), starts().length]).toMatchObject([[{ id: "claude:old-session" }], 2]);
});

test("the page starts and resumes only once that is on, and only what the computer offers", async () => {
  const { scratch, starts, live } = await setUp({ pageStarts: true });
  mkdirSync(scratch.path("shop"));
  await fleet(scratch, ["new", "claude", "--cwd=shop"], { env: { LEAVE: "1" } });
  const { page, url, sees, tap, open, faults, picture } = await openPhone(scratch);
  const { token } = JSON.parse(scratch.read(".config/claude-code-fleet/web.json"));
  const task = { agent: "work", cwd: scratch.path("shop"), prompt: PROMPT };
  const post = async (path: string, body: object) =>
    (
      await fetch(`${url}/api/${path}`, {
        method: "POST",
        headers: { authorization: `Bearer ${token}` },
        body: JSON.stringify(body),
      })
    ).status;
  expect([await post("tasks", task), await post("sessions/shop/resume", {})]).toEqual([403, 403]);
  await sees("History");
  expect(await page.getByText("New task").count()).toBe(0);

  await fleetOk(scratch, ["config", "set", "control.enabled", "true", "--yes"]);
  const wrong = [{ cwd: scratch.home }, { args: ["--yolo"] }, { prompt: " !rm a" }, { worktree: "x" }];
  expect(await Promise.all(wrong.map((fields) => post("tasks", { ...task, ...fields })))).toEqual([400, 400, 400, 400]);
  await page.reload();
  await open("New task");
  await page.getByLabel("Agent or profile").selectOption("work");
  await page.getByLabel("Prompt").fill(PROMPT);
  await picture("new-task");
  await tap("Start");
  await sees("profile work");
  expect(starts().slice(1)).toMatchObject([{ cwd: task.cwd, args: expect.arrayContaining([PROMPT]) }]);

  const [{ id, pid }] = await live();
  process.kill(pid);
  await tap("Resume");
  await sees("Resumed Claude Code");
  expect([await live(), faults]).toMatchObject([[{ id }], []]);
});
