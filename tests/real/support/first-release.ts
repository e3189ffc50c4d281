import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { packAdapterLibrary } from "./adapter-library.js";
import { CACHE } from "./installed-agents.js";
import { step } from "./set-up-step.js";

const COMMIT = "a9ca1d2cc970ebe300bac0dde40b8716515e65ec";
const FOLDER = join(CACHE, `release-${COMMIT.slice(0, 7)}`);

/** Release 0.1.0, built from its own commit: the CLI's package, and the example adapter with its dependencies. */
export const FIRST_RELEASE = { cli: join(FOLDER, "cli"), adapter: join(FOLDER, "adapter") };

/** False in a clone without its history, where the upgrade tests are skipped. */
export const hasFirstRelease = () => existsSync(FOLDER) || spawnSync("git", ["cat-file", "-e", COMMIT]).status === 0;

async function checkOut(source: string) {
  mkdirSync(source);
  await step("git", ["archive", "--output", `${source}.tar`, COMMIT]);
  await step("tar", ["-xf", `${source}.tar`, "-C", source]);
}

/** Runs the three scripts that turbo would. The libraries' own builds take far longer, and the CLI needs none of them. */
async function buildCli(source: string) {
  const { name, packageManager } = JSON.parse(readFileSync(join(source, "package.json"), "utf8"));
  const install = ["install", "--frozen-lockfile", "--ignore-scripts", "--filter", "@fleet/cli...", "--filter", name];
  await step("npx", ["--yes", packageManager, ...install], { cwd: source });
  const run = (folder: string, script: string) => step(process.execPath, [script], { cwd: join(source, folder) });
  await Promise.all([run("packages/hook-client", "bundle.mjs"), run("packages/web", "bundle.mjs")]);
  await run("apps/fleet", "build.mjs");
}

// The folder gets its name last, so a build that was cut short is never taken for a finished one.
export async function buildFirstRelease() {
  if (existsSync(FOLDER)) return;
  if (!hasFirstRelease())
    return console.error(
      `Skipping the upgrade tests: this clone lacks commit ${COMMIT}. Run \`git fetch --unshallow\`.`,
    );
  console.error(`Building release 0.1.0 into ${FOLDER}`);
  mkdirSync(CACHE, { recursive: true });
  const draft = mkdtempSync(`${FOLDER}.draft-`);
  const [source, built] = [join(draft, "source"), join(draft, "built")];
  try {
    await checkOut(source);
    await buildCli(source);
    for (const name of ["package.json", "dist"])
      cpSync(join(source, "apps/fleet", name), join(built, "cli", name), { recursive: true });
    cpSync(join(source, "examples/adapter"), join(built, "adapter"), { recursive: true });
    await packAdapterLibrary(source, join(built, "adapter"));
    if (!existsSync(FOLDER)) renameSync(built, FOLDER);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}
