// What can be told of a checkout from the files in `.git`, because running git costs a process.

import { spawnSync } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { readText, unlessUnavailable } from "../files.js";

export interface Checkout {
  /** Its top folder. */
  root: string;
  /** Has its own HEAD and index. */
  gitFolder: string;
  /** Has the objects, refs and config, which the worktrees of a repository share. */
  commonFolder: string;
}

export interface Project {
  project: string;
  branch: string | null;
  checkout?: string;
}

/** A repository that keeps its refs in a reftable has this in HEAD, to stop older versions of git. */
const REFTABLE_HEAD = "ref: refs/heads/.invalid";
const OBJECT_ID = /^[0-9a-f]{40,64}(?=\s|$)/;

const headOf = ({ gitFolder }: Pick<Checkout, "gitFolder">): string | undefined => readText(join(gitFolder, "HEAD"));

function checkoutAround(cwd: string): Checkout | undefined {
  for (let root = cwd; isAbsolute(root) && root !== dirname(root); root = dirname(root)) {
    const dotGit = join(root, ".git");
    if (!existsSync(dotGit)) continue;
    // In a worktree or a submodule, `.git` is a file that points to the real folder.
    const gitFolder = resolve(root, /^gitdir: (.+)/.exec(readText(dotGit) ?? "")?.[1] ?? ".git");
    if (headOf({ gitFolder }) === undefined) continue;
    return { root, gitFolder, commonFolder: /^(.*)\/worktrees\/[^/]+$/.exec(gitFolder)?.[1] ?? gitFolder };
  }
}

/** A link may lead into the middle of a checkout. */
export const findCheckout = (cwd: string): Checkout | undefined =>
  checkoutAround(cwd) ??
  (isAbsolute(cwd) ? checkoutAround(unlessUnavailable(() => realpathSync(cwd)) ?? "") : undefined);

/** Only git reads a reftable. Its commands for refs take no lock, and run no program that the repository names. */
function askGit({ gitFolder }: Checkout, ...args: string[]): string | undefined {
  const options = { encoding: "utf8", timeout: 1000, env: { PATH: process.env.PATH } } as const;
  const { stdout, status } = spawnSync("git", ["--git-dir", gitFolder, ...args], options);
  return status === 0 ? stdout.trim() : undefined;
}

function branchOf(checkout: Checkout): string | null {
  const head = headOf(checkout) ?? "";
  if (head.startsWith(REFTABLE_HEAD)) return askGit(checkout, "symbolic-ref", "--quiet", "--short", "HEAD") ?? null;
  return /^ref: refs\/heads\/(.+)/.exec(head)?.[1] ?? head.slice(0, 7);
}

/** The commit that is checked out. Empty if there is none yet. */
export function commitOf(checkout: Checkout): string {
  const head = headOf(checkout) ?? "";
  const idIn = (text: string | undefined): string | undefined => OBJECT_ID.exec(text ?? "")?.[0];
  if (head.startsWith(REFTABLE_HEAD)) return idIn(askGit(checkout, "rev-parse", "--quiet", "--verify", "HEAD")) ?? "";
  const ref = /^ref: (.+)/.exec(head)?.[1];
  if (!ref) return idIn(head) ?? "";
  const packed = (): string | undefined =>
    readText(join(checkout.commonFolder, "packed-refs"))
      ?.split("\n")
      .find((line) => line.endsWith(` ${ref}`));
  return idIn(readText(join(checkout.commonFolder, ref)) ?? packed()) ?? "";
}

/** The repository and branch that a folder is in. */
export function projectOf(cwd: string): Project {
  const checkout = findCheckout(cwd);
  if (!checkout) return { project: basename(cwd) || cwd, branch: null };
  const { root, commonFolder } = checkout;
  const mainCheckout = basename(commonFolder) === ".git" ? dirname(commonFolder) : root;
  return {
    project: basename(commonFolder === checkout.gitFolder ? root : mainCheckout),
    branch: branchOf(checkout),
    checkout: root,
  };
}
