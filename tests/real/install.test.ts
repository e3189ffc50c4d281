import {
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { run } from "../support/cli.js";
import { claudeInput, entriesUnder, fireHook, journal } from "../support/hooks.js";
import { listed, stopObserverAtEnd } from "../support/observer.js";
import { lintTarball } from "../support/publint.js";
import { commandsOf } from "../support/readme.js";
import type { Scratch } from "../support/scratch.js";
import { testHome } from "../support/test-home.js";
import { claude } from "./support/drivers/index.js";
import { INSTALLS, README_INSTALL } from "./support/global-installs.js";
import { nodeOf } from "./support/installed-agents.js";
import { say, shell, shellWithApproval } from "./support/model/steps.js";
import { createStage } from "./support/stage.js";

/** Where run.ts has installed the CLI. */
const folder = process.env.FLEET_INSTALLED;
const TARBALL = join(folder, "fleet.tgz");
const PACKAGE = join(folder, "tarball-24/lib/node_modules/@fleet/cli");
const { version } = JSON.parse(readFileSync(join(PACKAGE, "package.json"), "utf8"));
const NPM = join(dirname(process.execPath), "npm");
const SETTINGS = ".claude/settings.json";

async function succeed(scratch: Scratch, command: string, ...args: string[]) {
  const { code, stdout, stderr } = await run(scratch, command, args);
  expect(code, stderr).toBe(0);
  return stdout;
}

/** Runs the `fleet` of a global prefix, as a shell finds it. */
function installedAt(scratch: Scratch, prefix: string) {
  scratch.env.PATH += `:${prefix}/bin`;
  stopObserverAtEnd(scratch);
  const fleet = (...args: string[]) => succeed(scratch, "fleet", ...args);
  return { fleet, json: async (...args: string[]) => JSON.parse(await fleet(...args, "--json")) };
}

test.each(INSTALLS)("installed from $route on Node $major, it watches a real agent", async ({ node, prefix }) => {
  expect(existsSync(join(folder, "checkout"))).toBe(false);
  const settings = '{\n\t"theme": "dark"\n}';
  const scratch = testHome({ files: { [SETTINGS]: settings } });
  rmSync(join(scratch.bin, "node"));
  symlinkSync(node, join(scratch.bin, "node"));
  const stage = await createStage(scratch);
  const { fleet, json } = installedAt(scratch, join(folder, prefix));

  expect(await fleet("--version")).toBe(`${version}\n`);
  await fleet("hooks", "install", "--yes", "--tools", "claude");
  await fleet("observer", "start");
  expect(realpathSync(`/proc/${(await json("observer", "status")).pid}/exe`)).toBe(realpathSync(node));
  await stage.headless(claude, "Say hello", [shell("echo hello"), say("Said hello.")]);
  const [session] = await json("ls", "--all");
  expect(await json("show", session.id)).toMatchObject({
    lastMessage: "Said hello.",
    turns: [{ prompt: "Say hello", calls: [{ summary: "Bash: echo hello", result: "ok" }] }],
  });
  expect((await fetch(new URL("/", (await json("web", "start", "--port", "0", "--yes")).url))).status).toBe(200);

  await fleet("hooks", "remove", "--yes");
  expect(scratch.read(SETTINGS)).toBe(settings);
});

test("the README's commands install fleet, take a real agent through the loop, and remove it", async () => {
  const [[, ...firstSteps], loop, removal, ...others] = commandsOf("README.md");
  expect(others).toEqual([]);
  // The package's own README has the same first steps, so they are run for both.
  expect(commandsOf(join(PACKAGE, "README.md"))).toEqual([firstSteps]);

  const settings = '{ "theme": "dark" }\n';
  const scratch = testHome({ files: { [SETTINGS]: settings, "fleet.tgz": readFileSync(TARBALL) } });
  const stage = await createStage(scratch);
  const prefix = scratch.path("global");
  installedAt(scratch, prefix);
  symlinkSync(NPM, join(scratch.bin, "npm"));
  Object.assign(scratch.env, { npm_config_prefix: prefix, npm_config_offline: "true" });
  const sh = (command: string) => succeed(scratch, "sh", "-c", command);
  await sh(README_INSTALL);

  const pane = stage.tmux.openPane();
  /** Types a command, and once it shows `screen`, the keys that lead to its end. */
  async function atTerminal(command: string, screen: string, keys: string) {
    pane.type(`clear; ${command}; echo "exit $?"\r`);
    await pane.waitFor(screen);
    pane.type(keys);
    await pane.waitFor(/^exit \d+$/m);
    expect(pane.text()).toMatch(/^exit 0$/m);
  }
  expect(firstSteps).toHaveLength(3);
  await atTerminal(firstSteps[0], "api:fix-auth", "q");
  await atTerminal(firstSteps[1], "Go ahead?", "y\r");

  const agent = await stage.start(claude, { cwd: scratch.path("shop") });
  await agent.prompt("Make a file", [shellWithApproval("touch made"), say("Made it.")]);
  await agent.waitForDialog("permission");
  await atTerminal(firstSteps[2], "touch made", "q");
  await expect.poll(() => listed(scratch)).toMatchObject([{ requests: [{ answerable: true }] }]);

  stage.model.script(/"(.+)"/.exec(loop.at(-1))[1], [say("Added a test.")]);
  const printed: string[] = [];
  for (const command of loop) printed.push(await sh(command));
  expect(printed.slice(1)).toEqual([
    expect.stringMatching(/^shop +claude +waiting/m),
    expect.stringMatching(/Wants to run.*touch made/s),
    expect.any(String),
    "done\n",
    expect.stringMatching(/^Added a test\.\n?$/),
  ]);
  expect(existsSync(scratch.path("shop/made"))).toBe(true);

  for (const command of removal) await sh(command);
  expect([scratch.read(SETTINGS), readdirSync(join(prefix, "bin"))]).toEqual([settings, []]);
  expect(existsSync(join(scratch.fleetHome, "control.sock"))).toBe(false);
});

test("the CLI packs clean, with a README and the licences of what it bundles", async () => {
  expect(await lintTarball(TARBALL)).toEqual([]);
  expect(readFileSync(join(PACKAGE, "LICENSE"), "utf8")).toBe(readFileSync("LICENSE", "utf8"));
  for (const file of ["README.md", "dist/vendor/snoreToast/LICENSE"]) {
    expect(existsSync(join(PACKAGE, file)), file).toBe(true);
  }
  const notices = readFileSync(join(PACKAGE, "dist/THIRD-PARTY-NOTICES.txt"), "utf8")
    .split(/^-{80}$/m)
    .slice(1);
  const names = notices.map((notice) => notice.trim().split(" ")[0]);
  // Of the commands, the hook clients and the page, and some that only they depend on.
  expect(names).toEqual(expect.arrayContaining(["ink", "yargs", "zod", "undici", "react-dom", "yoga-layout"]));
  expect(notices.filter((notice) => !/copyright/i.test(notice) || !/warrant/i.test(notice))).toEqual([]);
});

/** The same build under an earlier version number, and with a launcher that differs. */
async function packEarlierRelease(scratch: Scratch) {
  await succeed(scratch, "tar", "xzf", TARBALL);
  const files = entriesUnder(scratch.path("package")).filter(({ name }) => /\.js(on)?$/.test(name));
  for (const { fullPath } of files) {
    const text = readFileSync(fullPath, "utf8").replaceAll(`"${version}"`, '"0.0.1"');
    writeFileSync(fullPath, text.replace("# Written by fleet", "# Written by an earlier fleet"));
  }
  await succeed(scratch, "tar", "czf", "earlier.tgz", "package");
  return scratch.path("earlier.tgz");
}

test("an upgrade keeps the hooks, and replaces the older observer with no event lost", async () => {
  const scratch = testHome();
  const prefix = scratch.path("global");
  const install = (tarball: string) => succeed(scratch, NPM, "install", "-g", "--offline", "--prefix", prefix, tarball);
  const { fleet, json } = installedAt(scratch, prefix);
  const launcher = () => readFileSync(join(scratch.fleetHome, "hooks/hook"), "utf8");
  const earlier = await packEarlierRelease(scratch);
  await install(earlier);
  await fleet("hooks", "install", "--yes", "--tools", "claude");
  await fleet("away", "on");
  const [settings, old] = [scratch.read(SETTINGS), await json("observer", "status")];
  expect([old.version, launcher()]).toEqual(["0.0.1", expect.stringContaining("an earlier fleet")]);

  const fired: string[] = [];
  let isUpgraded = false;
  async function keepFiring() {
    while (!isUpgraded) {
      const tool_use_id = `t${fired.length}`;
      await fireHook(scratch, "claude", "PostToolUse", claudeInput("PostToolUse", { tool_name: "Read", tool_use_id }));
      fired.push(tool_use_id);
    }
  }
  async function upgrade() {
    await install(TARBALL);
    await Promise.all([fleet("observer", "start"), fleet("observer", "start")]);
  }
  await Promise.all([keepFiring(), upgrade().finally(() => (isUpgraded = true))]);

  const successor = await json("observer", "status");
  expect(successor).toMatchObject({ version, away: true });
  expect(successor.pid).not.toBe(old.pid);
  expect(journal(scratch).map(({ tool_use_id }) => tool_use_id)).toEqual(fired);
  await expect.poll(launcher).not.toContain("an earlier fleet");
  expect(scratch.read(SETTINGS)).toBe(settings);
  await fleet("doctor");

  await install(earlier);
  await fleet("observer", "start");
  expect(await json("observer", "status")).toMatchObject({ version, pid: successor.pid });
});

test.each([20, 22, 24])("the CLI and its observer start on Node %i", async (major) => {
  const scratch = testHome();
  stopObserverAtEnd(scratch);
  const fleet = (...args: string[]) => succeed(scratch, nodeOf(major), join(PACKAGE, "dist/bin/fleet.js"), ...args);
  await fleet("observer", "start");
  expect(await fleet("ls", "--json")).toBe("[]\n");
});

test("Node 18 gets one line, and a hook on it stays silent", async () => {
  const scratch = testHome();
  const fleet = (args: string[], input?: string) =>
    run(scratch, nodeOf(18), [join(PACKAGE, "dist/bin/fleet.js"), ...args], { input });
  expect(await fleet(["ls"])).toEqual({
    code: 1,
    stdout: "",
    stderr: expect.stringMatching(/^fleet: this is Node 18\..*22\.12 or later\.\n$/),
  });
  expect(await fleet(["hook", "claude", "Stop"], "{}")).toEqual({ code: 0, stdout: "", stderr: "" });
});

const REMOVAL = /^npm uninstall -g .*/m.exec(readFileSync("docs/guides/installing.md", "utf8"))[0].split(" ").slice(1);

test.each(["replaced by the tarball", "kept"])(
  "an install from git that is %s goes with the documented removal",
  async (fate) => {
    const scratch = testHome();
    const prefix = scratch.path("global");
    cpSync(join(folder, INSTALLS[1].prefix), prefix, { recursive: true, verbatimSymlinks: true });
    const npm = (...args: string[]) => succeed(scratch, NPM, ...args, "--offline", "--prefix", prefix);
    if (fate !== "kept") await npm("install", "-g", TARBALL);
    expect(realpathSync(join(prefix, "bin/fleet")).includes("apps/fleet")).toBe(fate === "kept");
    await npm(...REMOVAL);
    expect(readdirSync(join(prefix, "bin"))).toEqual([]);
  },
);

test("a user who is not root installs, connects, answers and removes", async () => {
  const settings = '{ "theme": "dark" }\n';
  const scratch = testHome({ files: { [SETTINGS]: settings, "fleet.tgz": readFileSync(TARBALL) } });
  scratch.program("claude", "echo 2.1.358");
  const request = claudeInput("PermissionRequest", { tool_name: "Bash", tool_input: { command: "ls" } });
  scratch.write(
    "steps",
    `set -e
    PATH=$HOME/.local/bin:$PATH
    npm install -g --offline --prefix ~/.local ./fleet.tgz >&2
    trap 'fleet observer stop 2>/dev/null || :' EXIT
    { fleet hooks install --yes --tools claude; fleet config set control.enabled true --yes; fleet observer start; fleet doctor; } >&2
    id=
    while [ -z "$id" ]; do
      kill -0 "$hook" 2>/dev/null || { echo '${request}' | ~/.config/claude-code-fleet/hooks/hook claude PermissionRequest $$ >answer & hook=$!; }
      id=$(fleet ls --json | node -p 'JSON.parse(fs.readFileSync(0))[0]?.requests.find((each) => each.answerable)?.id ?? ""')
    done
    fleet allow "$id" >&2
    wait
    { fleet hooks remove --yes; fleet observer stop; npm ${REMOVAL.join(" ")} --offline --prefix ~/.local; } >&2
    id -u`,
  );
  // Where the tests' root is only a mapping of an ordinary user, there is no other user to become.
  const isRealRoot = process.getuid() === 0 && readFileSync("/proc/self/uid_map", "utf8").includes("4294967295");
  if (isRealRoot) await succeed(scratch, "chown", "-hR", "65534:65534", scratch.root);
  const asUser = isRealRoot
    ? ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"]
    : ["unshare", "--map-user=65534"];
  scratch.env.PATH += `:${dirname(NPM)}`;
  expect(await succeed(scratch, asUser[0], ...asUser.slice(1), "bash", "steps")).toBe("65534\n");
  expect(JSON.parse(scratch.read("answer"))).toMatchObject({ hookSpecificOutput: { decision: { behavior: "allow" } } });
  expect([scratch.read(SETTINGS), readdirSync(scratch.path(".local/bin"))]).toEqual([settings, []]);
});
