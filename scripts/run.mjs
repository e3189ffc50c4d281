// Runs a task with the pinned pnpm, on a machine that has only Node and npm.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { isGitInstall, unlinkFromClone } from "./git-install.mjs";

const [task, ...args] = process.argv.slice(2);
const { name, packageManager } = JSON.parse(readFileSync("package.json", "utf8"));
// In a global install from git, this would make npx global too.
const { npm_config_global: _, ...inherited } = process.env;
const env = { ...inherited, TURBO_TELEMETRY_DISABLED: "1", TURBO_NO_UPDATE_NOTIFIER: "1" };

function run(command, argv, stdout = "inherit") {
  const { status } = spawnSync(command, argv, { stdio: ["inherit", stdout, "inherit"], env });
  if (status !== 0) process.exit(status ?? 1);
}

// npx puts pnpm on PATH for its children, which is how turbo finds it. Progress goes to stderr.
const pnpm = (...argv) => run("npx", ["--yes", packageManager, ...argv], process.stderr);
const tool = (name, ...argv) => run(`node_modules/.bin/${name}`, [...argv, ...args]);
const build = (...flags) => pnpm("exec", "turbo", "run", "build", "--output-logs=errors-only", ...flags);
const buildCli = () => build("--filter=@fleet/cli");

const tasks = {
  build: () => build(...args),
  install() {},
  lint() {
    tool("biome", "check", "--error-on-warnings");
    run("node_modules/.bin/depcruise", ["packages/*/src", "apps/*/src"]);
    run("node_modules/.bin/knip", []);
  },
  typecheck() {
    tool("tsc");
    // Apart, so that the page can't use Node's globals, nor the rest a browser's.
    tool("tsc", "--project", "packages/web/src/page");
  },
  start() {
    buildCli();
    run(process.execPath, ["apps/fleet/dist/bin/fleet.js", ...args]);
  },
  test() {
    buildCli();
    tool("vitest", "run");
  },
  "test:real"() {
    buildCli();
    tool("tsx", "tests/real/run.ts");
  },
  bench() {
    buildCli();
    tool("tsx", "tests/bench/run.ts");
  },
  pack() {
    buildCli();
    pnpm("--filter=@fleet/cli", "pack", "--out", "fleet.tgz", "--silent");
  },
  prepare() {
    buildCli();
    unlinkFromClone(name);
  },
  picture() {
    buildCli();
    tool("tsx", "tests/real/demo/picture.ts");
  },
};

if (task === "prepare" && !isGitInstall()) process.exit(0);
pnpm("install", "--frozen-lockfile", "--ignore-scripts", "--reporter=append-only");
tasks[task]();
