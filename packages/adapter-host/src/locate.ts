import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join, resolve } from "node:path";
import { type AddedAdapter, FleetError, oneLine } from "@fleet/protocol";
import { lenient } from "@fleet/protocol/internal";
import { ensureHome, type FleetPaths, readJson } from "@fleet/system";
import { exports as exportedFiles, type Package } from "resolve.exports";
import * as z from "zod";
import { adaptersFolder } from "./store.js";

export type Located = Pick<AddedAdapter, "source" | "package" | "version" | "file" | "installed">;

const PACKAGE = /^(?:@\w[\w.-]*\/)?\w[\w.-]*(?<version>@[\w.^~*+-]+)?$/;
const TARBALL = /\.(tgz|tar\.gz|tar)$/;
const MODULE = /\.[cm]?[jt]s$/;
// npm runs a git dependency's scripts even with `--ignore-scripts`, so git is disabled.
const NPM_FLAGS = ["--ignore-scripts", "--git=false", "--no-bin-links", "--no-audit", "--no-fund", "--loglevel=error"];

const text = lenient(z.string());
const Manifest = z.looseObject({ name: text, version: text, main: text });
const Installation = z.object({ dependencies: z.record(z.string(), z.string()) });

function inFolder(folder: string): Pick<Located, "package" | "version" | "file"> {
  const manifest = Manifest.safeParse(readJson(join(folder, "package.json"))).data;
  try {
    const exported = manifest && exportedFiles({ name: "", exports: manifest.exports } as Package, ".")?.[0];
    const file = exported ? join(folder, exported) : createRequire(import.meta.url).resolve(`${folder}/`);
    return { package: manifest?.name ?? null, version: manifest?.version ?? null, file };
  } catch (cause) {
    throw new FleetError(`${folder} has no main module.`, {
      hint: 'Build the package, and name that module in the "exports" of its package.json.',
      cause,
    });
  }
}

/** In a node_modules at or above this folder, or else among npm's global packages. */
function findInstalled(name: string): string | undefined {
  const within = (roots: string[]): string | undefined =>
    roots.map((root) => join(root, name)).find((folder) => existsSync(join(folder, "package.json")));
  const globalRoots = (): string[] =>
    spawnSync("npm", ["root", "--global"], { encoding: "utf8" }).stdout?.match(/^\/.+/m) ?? [];
  return within(createRequire(resolve("package.json")).resolve.paths(name) ?? []) ?? within(globalRoots());
}

export function uninstall(paths: FleetPaths, { installed }: Pick<Located, "installed">): void {
  if (installed) rmSync(join(adaptersFolder(paths), installed), { recursive: true, force: true });
}

/** Each install has a folder of its own, so one that fails leaves the last version working. */
function install(paths: FleetPaths, source: string): Located {
  ensureHome(paths);
  mkdirSync(adaptersFolder(paths), { recursive: true, mode: 0o700 });
  const folder = mkdtempSync(join(adaptersFolder(paths), "package-"));
  const installed = basename(folder);
  const mask = process.umask(0o077);
  try {
    writeFileSync(join(folder, "package.json"), "{}\n");
    const args = ["install", "--prefix", folder, "--save", "--global=false", ...NPM_FLAGS, "--", source];
    const { error, status, stderr } = spawnSync("npm", args, { cwd: folder, encoding: "utf8" });
    if (error) throw new FleetError(`npm can't be run (${error.message}).`, { hint: "Install it, or add a folder." });
    const [name] = Object.keys(Installation.safeParse(readJson(join(folder, "package.json"))).data?.dependencies ?? {});
    if (status === 0 && name) return { source, installed, ...inFolder(join(folder, "node_modules", name)) };
    throw new FleetError(`npm couldn't install ${source}: ${oneLine(stderr.replace(/^npm (error|ERR!)/gm, ""), 400)}`, {
      hint: "Check the name and your connection, or install it yourself and add its folder.",
    });
  } catch (error) {
    uninstall(paths, { installed });
    throw error;
  } finally {
    process.umask(mask);
  }
}

/** Finds the module that the user means, after installing its package where that is needed. */
export function locateAdapter(paths: FleetPaths, given: string): Located {
  const path = resolve(given);
  if (given && existsSync(path)) {
    if (statSync(path).isDirectory()) return { source: path, installed: null, ...inFolder(path) };
    if (TARBALL.test(path)) return install(paths, path);
    return { source: path, installed: null, package: null, version: null, file: path };
  }
  const spec = PACKAGE.exec(given);
  const folder = spec && !spec.groups?.version ? findInstalled(given) : undefined;
  if (folder) return { source: folder, installed: null, ...inFolder(folder) };
  // A mistyped file name must not fetch a stranger's package.
  if (spec && !TARBALL.test(given) && !MODULE.test(given)) return install(paths, given);
  throw new FleetError(`There is no ${given}.`, {
    hint: "Give a folder, a file, a tarball, or a package as NAME or NAME@VERSION.",
  });
}
