import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { fleet } from "../support/cli.js";
import { createRepository } from "../support/git.js";
import { fleetOk, startObserver } from "../support/observer.js";
import { standIn } from "../support/stand-in.js";
import { installStandIn } from "../support/stand-in-program.js";
import { openTerminal } from "../support/terminal.js";
import { testHome } from "../support/test-home.js";

const CONFIG = ".config/claude-code-fleet/config.json";

async function setUp(worktrees: object = { copy: ".env*, local/notes.txt" }) {
  const scratch = testHome({ files: { [CONFIG]: JSON.stringify({ worktrees }) } });
  const git = createRepository(scratch, "shop", {
    "src/a.txt": "a\n",
    ".gitignore": ".env\n*.db\nnode_modules\n",
    ".env.example": "KEY=\n",
  });
  scratch.write("shop/.env", "KEY=1\n");
  scratch.write("shop/local/notes.txt", "notes\n");
  const starts = installStandIn(scratch);
  await startObserver(scratch);
  const start = (branch: string, env = {}, cwd = "shop") =>
    fleet(scratch, ["new", "claude", `--worktree=${branch}`], { cwd: scratch.path(cwd), env: { LEAVE: "1", ...env } });
  const gitIn = (name: string, ...args: string[]) =>
    execFileSync("git", args, { cwd: scratch.path(`fleet-worktrees/shop/${name}`), env: scratch.env, stdio: "pipe" });
  const list = async () => JSON.parse(await fleetOk(scratch, ["worktree", "list", "--json"]));
  return { scratch, git, gitIn, starts, start, list };
}

test("a worktree lies in the configured place, has the listed files, and keeps the subfolder", async () => {
  const { scratch, git, starts, start, list } = await setUp({ folder: "~/trees", copy: [".env*", "local"] });
  const branch = "fix/$(touch$IFS'pwned')#{a}";
  expect(await start(branch, {}, "shop/src")).toMatchObject({ code: 0 });
  const path = scratch.path("trees/shop/fix-touch-IFS-pwned-a");
  expect(starts()).toMatchObject([{ cwd: `${path}/src`, env: { PWD: `${path}/src` } }]);
  expect(readdirSync(path).sort()).toEqual([".env", ".env.example", ".git", ".gitignore", ".keep", "local", "src"]);
  expect(await list()).toMatchObject([{ path, branch, base: "main", changed: [], merged: true, keptFor: [] }]);
  expect((await start(branch)).stderr).toContain(`is already checked out in ${path}`);

  git("branch", "earlier");
  git("remote", "add", "origin", ".");
  git("update-ref", "refs/remotes/origin/theirs", git("commit-tree", "-p", "HEAD", "-m", "Theirs", "HEAD^{tree}"));
  await start("earlier");
  await start("theirs");
  expect((await list()).slice(1)).toMatchObject([
    { branch: "earlier", unmerged: 0 },
    { branch: "theirs", unmerged: 1 },
  ]);
});

test("a start that fails leaves no worktree, no branch and no record", async () => {
  const { scratch, git, start, list } = await setUp();
  expect(await start("a", { FAIL: "7" })).toMatchObject({ code: 7 });
  expect(await start("a", { PATH: "/usr/bin:/bin" })).toMatchObject({ code: 127 });
  for (const branch of ["-f", "two words", "HEAD", ""])
    expect(await start(branch)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("can't be the name of a branch"),
    });
  expect((await start("a", {}, ".")).stderr).toContain("is in no git repository");
  writeFileSync(scratch.path("shop/.git/hooks/post-checkout"), "#!/bin/sh\ntouch half; echo No room >&2; exit 1", {
    mode: 0o755,
  });
  expect(await start("a")).toMatchObject({ code: 1, stderr: expect.stringContaining("No room") });
  expect([await list(), readdirSync(scratch.path("fleet-worktrees")), git("branch")]).toEqual([[], [], "* main"]);
  expect(git("worktree", "list").split("\n")).toHaveLength(1);
});

test("a file is not copied through a link that the branch has", async () => {
  const { scratch, git, start } = await setUp();
  git("switch", "-qc", "linked");
  rmSync(scratch.path("shop/local"), { recursive: true });
  symlinkSync(scratch.home, scratch.path("shop/local"));
  git("add", "local");
  git("commit", "-qm", "Link");
  git("switch", "-q", "main");
  scratch.write("shop/local/notes.txt", "notes\n");
  expect(await start("linked")).toMatchObject({ code: 0 });
  expect(existsSync(scratch.path("notes.txt"))).toBe(false);
});

test("prune asks, keeps each kind of unsaved work, and removes only what fleet made", async () => {
  const { scratch, git, gitIn, start, list } = await setUp();
  const write = (name: string, file: string) => scratch.write(`fleet-worktrees/shop/${name}/${file}`, "work\n");
  const commit = (name: string) => gitIn(name, "commit", "--allow-empty", "-qm", name);
  const kinds: Record<string, [prepare: (name: string) => unknown, keptFor: string]> = {
    edited: [(name) => write(name, "src/a.txt"), "1 changed file"],
    staged: [
      (name) => [write(name, "b"), gitIn(name, "add", "b"), rmSync(scratch.path(`fleet-worktrees/shop/${name}/b`))],
      "1 changed file",
    ],
    untracked: [(name) => write(name, "new/b.txt"), "1 changed file"],
    unwatched: [
      (name) => [gitIn(name, "update-index", "--assume-unchanged", "src/a.txt"), write(name, "src/a.txt")],
      "1 changed file",
    ],
    "own-env": [(name) => write(name, ".env"), "1 ignored file such as .env"],
    ignored: [(name) => write(name, "orders.db"), "1 ignored file such as orders.db"],
    unmerged: [commit, "1 unmerged commit"],
    detached: [(name) => [gitIn(name, "switch", "-q", "--detach"), commit(name)], "1 unmerged commit"],
    bisecting: [(name) => gitIn(name, "bisect", "start"), "an unfinished bisect"],
    locked: [(name) => gitIn(name, "worktree", "lock", "."), "a lock"],
    live: [
      (name) =>
        standIn(scratch, "claude", { cwd: scratch.path(`fleet-worktrees/shop/${name}/src`) }).fire("SessionStart"),
      "1 live session",
    ],
    built: [(name) => write(name, "src/node_modules/a/index.js"), ""],
    merged: [(name) => [commit(name), git("merge", "-q", name)], ""],
    late: [() => {}, ""],
  };
  git("config", "status.showUntrackedFiles", "no");
  for (const [name, [prepare]] of Object.entries(kinds)) {
    expect(await start(name)).toMatchObject({ code: 0 });
    await prepare(name);
  }
  // The user replaces one of fleet's with one of their own.
  await start("theirs");
  git("worktree", "remove", "--force", scratch.path("fleet-worktrees/shop/theirs"));
  git("worktree", "add", "-q", scratch.path("fleet-worktrees/shop/theirs"), "theirs");

  expect((await list()).map(({ keptFor }) => keptFor.join())).toEqual(Object.values(kinds).map(([, words]) => words));
  expect(await fleetOk(scratch, ["worktree", "list"])).toMatch(
    /unmerged +- +- +no, 1 commit +\S+shop\/unmerged\n[\s\S]*shop:live \(idle\)/,
  );
  expect(await fleet(scratch, ["worktree", "prune"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("--yes"),
  });

  const terminal = await openTerminal(scratch, ["worktree", "prune"], { columns: 100, rows: 30 });
  await terminal.waitFor("Remove 3 worktrees? The branches stay. [y/N]");
  write("late", "while-asking.txt");
  terminal.press("y\r");
  expect(await terminal.exited).toBe(0);
  expect(terminal.text()).toContain("Kept ~/fleet-worktrees/shop/late after all: 1 changed file.");
  const left = [...Object.keys(kinds).filter((name) => !["built", "merged"].includes(name)), "theirs"];
  expect(readdirSync(scratch.path("fleet-worktrees/shop")).sort()).toEqual(left.sort());
  expect([git("branch", "--list", "built"), scratch.read("shop/.env")]).toEqual(["built", "KEY=1\n"]);
}, 120_000);
