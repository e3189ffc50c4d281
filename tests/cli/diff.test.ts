import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, lstatSync, readdirSync, rmSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { fleet } from "../support/cli.js";
import { createRepository } from "../support/git.js";
import { entriesUnder } from "../support/hooks.js";
import { fleetOk, startObserver } from "../support/observer.js";
import { testHome } from "../support/test-home.js";
import { talkingAgent } from "../support/transcripts.js";

const lines = (name: string) => Array.from({ length: 9 }, (_, index) => `${name} ${index}\n`).join("");
const FILES = Object.fromEntries(
  ["committed", "staged", "unstaged", "gone", "moved", "linked", "run"].map((name) => [name, lines(name)]),
);

/** A session that has begun in a repository. */
async function begun(files: object = FILES, prepare?: (git, scratch) => string | undefined, ...flags: string[]) {
  const scratch = testHome();
  const git = createRepository(scratch, "shop", files, ...flags);
  const agent = talkingAgent(scratch, { cwd: scratch.path(prepare?.(git, scratch) ?? "shop") });
  const observer = await startObserver(scratch);
  await agent.fire("SessionStart");
  await agent.begin("Change it");
  await observer.list();
  const changes = () => observer.list().then(() => observer.call("changes", { session: agent.id }));
  return { scratch, git, agent, observer, changes, paths: async () => (await changes()).files.map(({ path }) => path) };
}

test("committed, staged, unstaged and new files are all in a diff that git can apply", async () => {
  const { scratch, git, agent, observer, changes } = await begun({ ...FILES, ".gitignore": "*.log\n" });
  const start = git("rev-parse", "HEAD");
  await agent.write("shop/committed", `${lines("committed")}more\n`);
  git("commit", "-qam", "More");
  git("pack-refs", "--all");
  scratch.write("shop/staged", lines("staged").replace("4", "four"));
  git("add", "staged");
  scratch.write("shop/unstaged", "diff --git a/x b/x\r\nno line feed");
  await agent.write('shop/new dir/é "q"\n.txt', "new\n");
  scratch.write("shop/empty", "");
  scratch.write("shop/ignored.log", "ignored\n");
  scratch.write("shop/own.tmp", "ignored by the user\n");
  scratch.write(".config/git/ignore", "*.tmp\n");
  git("mv", "moved", "arrived");
  for (const name of ["gone", "linked"]) rmSync(scratch.path(`shop/${name}`));
  symlinkSync("../.gitconfig", scratch.path("shop/linked"));
  chmodSync(scratch.path("shop/run"), 0o755);
  await agent.finish("Changed.");

  const { files, ...about } = await changes();
  expect(about).toEqual({ checkout: scratch.path("shop"), base: start, problem: null, notes: [] });
  expect(files.map(({ path, status, added, removed, touched }) => [path, status, added, removed, touched])).toEqual([
    ["arrived", "renamed", 0, 0, false],
    ["committed", "modified", 1, 0, true],
    ["empty", "added", 0, 0, false],
    ["gone", "deleted", 0, 9, false],
    ["linked", "modified", 1, 9, false],
    ['new dir/é "q"\n.txt', "added", 1, 0, true],
    ["run", "modified", 0, 0, false],
    ["staged", "modified", 1, 1, false],
    ["unstaged", "modified", 2, 9, false],
  ]);
  await expect.poll(observer.list).toMatchObject([{ changes: { files: 9, added: 6, removed: 28 } }]);
  expect(await fleetOk(scratch, ["diff", "shop", "--stat"])).toMatch(
    /^ {2}moved → arrived +\+0 -0\n● committed +\+1 -0\n[\s\S]*\n9 files, \+6 -28, since /,
  );
  const { files: patched } = JSON.parse(await fleetOk(scratch, ["diff", "shop", "--json"]));
  expect(
    patched.map(({ patch }) =>
      patch
        .split("\n")[0]
        .match(/[a-z]+/g)
        .at(-1),
    ),
  ).toEqual(files.map(({ path }) => path.match(/[a-z]+$/)[0]));

  const input = await fleetOk(scratch, ["diff", "shop"]);
  git("worktree", "add", "-q", "--detach", "../copy", start);
  execFileSync("git", ["apply", "--index", "--whitespace=nowarn"], {
    cwd: scratch.path("copy"),
    env: scratch.env,
    input,
  });
  git("add", ".");
  expect(git("-C", "../copy", "write-tree")).toBe(git("write-tree"));

  await agent.begin("Go on");
  expect((await observer.list())[0].changes).toBeUndefined();
});

test("looking runs nothing that the repository names, and neither writes to it nor minds its lock", async () => {
  const { scratch, git, paths, observer, agent } = await begun(FILES, (git, scratch) => {
    createRepository(scratch, "shop/module", { inner: "1\n" });
    git("add", "module");
    git("commit", "-qm", "Module");
    git("update-index", "--split-index");
  });
  scratch.program("trap", `echo "$@" >>'${scratch.root}/ran'; cat`);
  const trap = `${scratch.bin}/trap`;
  const settings =
    "core.fsmonitor core.pager diff.external diff.evil.command diff.evil.textconv filter.evil.clean filter.other.process";
  for (const folder of [".", "module"])
    for (const key of settings.split(" ")) git("-C", folder, "config", key, `${trap} ${key}`);
  git("config", "--global", "filter.global.clean", `${trap} global`);
  symlinkSync(trap, scratch.path("shop/.git/hooks/post-index-change"));
  scratch.write(
    "shop/.gitattributes",
    "* diff=evil filter=evil\nstaged filter=other\nnew filter=global\nunstaged -diff\n",
  );
  scratch.write("shop/module/.gitattributes", "* filter=evil\n");
  for (const name of ["staged", "unstaged", "new", "module/inner"]) scratch.write(`shop/${name}`, "2\n");
  utimesSync(scratch.path("shop/run"), 1, 1);
  scratch.write("shop/.git/index.lock", "");
  const stamps = () =>
    entriesUnder(scratch.path("shop")).map(({ fullPath }) => [fullPath, lstatSync(fullPath, { bigint: true }).ctimeNs]);
  const before = stamps();

  expect(await paths()).toEqual([".gitattributes", "new", "staged", "unstaged"]);
  const { files } = await observer.call("changes", { session: agent.id, patches: ["unstaged"] });
  expect(files).toMatchObject([{ added: 1, patch: expect.stringContaining("\n+2\n") }]);
  expect(stamps()).toEqual(before);
  expect(existsSync(`${scratch.root}/ran`)).toBe(false);
  await expect.poll(() => readdirSync(scratch.env.TMPDIR)).toEqual([]);
  git("diff", "--stat", "unstaged");
  expect(existsSync(`${scratch.root}/ran`)).toBe(true);
});

test("it says when the checkout began dirty, and who shares it", async () => {
  const { scratch, agent, observer, changes } = await begun(FILES, (_, scratch) => {
    for (const name of ["staged", "unstaged"]) scratch.write(`shop/${name}`, "mine\n");
  });
  await expect.poll(() => fleetOk(scratch, ["events"])).toContain('"began_dirty":true');
  await agent.write("shop/staged", "its own\n");
  expect((await changes()).files).toMatchObject([{ older: false }, { older: true }]);
  await agent.write("shop/unstaged", "its own\n");
  await talkingAgent(scratch, { session_id: "other-bbbb", cwd: scratch.path("shop") }).begin("Review it");
  expect((await changes()).notes).toEqual([
    expect.stringContaining("had uncommitted changes when the session began"),
    "It shares this checkout with shop:main#bbbb, whose changes are included.",
  ]);
  await observer.send({
    event: "UserPromptSubmit",
    session_id: "x",
    cwd: scratch.path("shop"),
    checkout: scratch.path("shop"),
    commit: "",
  });
  expect(await fleet(scratch, ["diff", "claude:x"])).toMatchObject({
    code: 1,
    stdout: "",
    stderr: expect.stringContaining("reported from elsewhere"),
  });
});

test("with no commit yet, every file is new", async () => {
  const { scratch, git, changes } = await begun({}, undefined, "--object-format=sha256");
  scratch.write("shop/first", "1\n");
  git("add", ".");
  git("commit", "-qm", "First");
  expect(await changes()).toMatchObject({
    base: null,
    files: [{ path: ".keep" }, { path: "first", status: "added" }],
    notes: [expect.stringContaining("had no commit")],
  });
});

test("a rewritten history is said, and so is a start that no longer exists", async () => {
  const { scratch, git, changes, paths } = await begun();
  scratch.write("shop/staged", "amended\n");
  git("commit", "-qa", "--amend", "-m", "Amended");
  scratch.write("shop/picture.png", Buffer.from([137, 0, 1, 2]));
  expect(await changes()).toMatchObject({
    files: [{ path: "picture.png", added: null }, { path: "staged" }],
    notes: [expect.stringContaining("rebased")],
  });
  expect(await fleetOk(scratch, ["diff", "shop", "--stat"])).toMatch(/picture.png +new, binary/);
  git("reflog", "expire", "--expire=now", "--all");
  git("gc", "-q", "--prune=now");
  expect([await paths(), (await changes()).notes]).toEqual([
    ["picture.png"],
    [expect.stringContaining("no longer exists")],
  ]);
});

test("a worktree has its own changes, and once removed is said to be, under the name that it had", async () => {
  const { scratch, git, agent, observer, paths } = await begun(FILES, (git) => {
    git("worktree", "add", "-qb", "worktree-x", ".claude/worktrees/x");
    return "shop/.claude/worktrees/x";
  });
  scratch.write("shop/staged", "in the main checkout\n");
  await agent.write("shop/.claude/worktrees/x/new", "new\n");
  expect(await paths()).toEqual(["new"]);
  git("worktree", "remove", "--force", ".claude/worktrees/x");
  await agent.fire("SessionEnd", { cwd: scratch.path("shop") });
  expect(await observer.list()).toMatchObject([{ name: "shop:worktree-x", state: "offline" }]);
  expect(await fleet(scratch, ["diff", "worktree-x"])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/worktrees\/x, has been removed/),
  });
});

test("no repository, no git and no change each get a plain answer", async () => {
  const scratch = testHome({ files: { "notes/a": "" } });
  createRepository(scratch, "shop", FILES);
  for (const name of ["notes", "shop"])
    await talkingAgent(scratch, { session_id: `${name}-id`, cwd: scratch.path(name) }).turn("Look", "Looked.");
  expect(await fleet(scratch, ["diff", "notes"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("is not in a git repository"),
  });
  expect(await fleet(scratch, ["diff", "shop"], { env: { PATH: scratch.bin } })).toMatchObject({
    code: 1,
    stderr: "fleet: git is not installed, or not on the PATH. Install git.\n",
  });
  expect(await fleet(scratch, ["diff", "shop"])).toEqual({
    code: 0,
    stdout: "",
    stderr: "Nothing has changed since the session began.\n",
  });
});

test("10,000 changed files are all counted and printed", async () => {
  const { scratch } = await begun();
  for (let index = 0; index < 10_000; index++) scratch.write(`shop/made/${index}`, `${index}\n`);
  expect(await fleetOk(scratch, ["diff", "shop", "--stat"])).toMatch(/\n10000 files, \+10000 -0, since \w+\n$/);
  expect((await fleetOk(scratch, ["diff", "shop"])).match(/^diff --git/gm)).toHaveLength(10_000);
});

test("an idle session starts no git", async () => {
  const scratch = testHome();
  createRepository(scratch, "shop", FILES);
  scratch.program("git", `echo >>'${scratch.home}/runs'; exec /usr/bin/git "$@"`);
  const agent = talkingAgent(scratch, { cwd: scratch.path("shop") });
  const observer = await startObserver(scratch);
  await agent.turn("Look", "Looked.");
  await expect.poll(observer.list).toMatchObject([{ changes: { files: 0 } }]);
  await fleetOk(scratch, ["observer", "stop"]);
  const runs = scratch.read("runs");
  const successor = await startObserver(scratch);
  await successor.call("mark", { session: agent.id, as: "Seen" });
  await agent.fire("Notification", { notification_type: "idle_prompt" });
  await fleetOk(scratch, ["show", "shop"]);
  expect(scratch.read("runs")).toBe(runs);
});

test("what can't be compared or applied is named, and the rest of the patch applies", async () => {
  const { scratch, git, agent, changes } = await begun({
    a: "a\n",
    secret: "x\n",
    crlf: "c\n",
    ".gitattributes": "secret filter=crypt\n",
  });
  scratch.write("shop/.git/info/attributes", "crlf eol=crlf\n");
  scratch.write("shop/crlf", "c\r\n");
  scratch.write("shop/secret", "password=hunter\n");
  scratch.write("shop/a", "b\n");
  writeFileSync(scratch.path("shop/binary"), Buffer.from([0, 1]));
  writeFileSync(scratch.path("shop/latin"), Buffer.from("caf\xe9\n", "latin1"));
  writeFileSync(Buffer.concat([Buffer.from(scratch.path("shop/n")), Buffer.from([0xe9])]), "");
  createRepository(scratch, "shop/lib", { b: "" });
  await agent.write("shop/lib/b", "changed\n");

  expect((await changes()).notes).toEqual([
    expect.stringMatching(/not UTF-8: 1\./),
    expect.stringMatching(/no git filter.*: secret\./),
    expect.stringMatching(/inside a submodule.*: lib\/b\./),
    expect.stringContaining("Untracked repositories"),
  ]);
  const { stdout, stderr } = await fleet(scratch, ["diff", "shop"]);
  expect(stdout).not.toMatch(/crlf/);
  expect(stderr).toContain("not UTF-8 text: binary, latin.");
  scratch.write("patch", stdout);
  expect(git("apply", "--reverse", "--numstat", "--apply", "../patch")).toMatch(/^1\t1\ta$/m);
});

test("a folder that links into a repository is in it", async () => {
  const { scratch, paths } = await begun({ "src/a": "" }, (_, scratch) => {
    symlinkSync("shop/src", scratch.path("link"));
    return "link";
  });
  scratch.write("shop/src/a", "a\n");
  expect(await paths()).toEqual(["src/a"]);
});
