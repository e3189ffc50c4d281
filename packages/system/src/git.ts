import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { readText } from "./files.js";

export interface Project {
  project: string;
  branch: string | null;
}

/** A repository that keeps its refs in a reftable has this in HEAD, to stop older versions of git. */
const REFTABLE_HEAD = "ref: refs/heads/.invalid";

function branchOf(gitFolder: string, head: string): string | null {
  if (!head.startsWith(REFTABLE_HEAD)) return /^ref: refs\/heads\/(.+)/.exec(head)?.[1] ?? head.slice(0, 7);
  // Only git reads that format. This command takes no lock, and runs no program that the repository names.
  const args = ["--git-dir", gitFolder, "symbolic-ref", "--quiet", "--short", "HEAD"];
  const { stdout, status } = spawnSync("git", args, {
    encoding: "utf8",
    timeout: 1000,
    env: { PATH: process.env.PATH },
  });
  return status === 0 ? stdout.trim() : null;
}

/** The repository and branch that a folder is in, read from `.git` because running git costs a process. */
export function projectOf(cwd: string): Project {
  for (let folder = cwd; isAbsolute(folder) && folder !== dirname(folder); folder = dirname(folder)) {
    const dotGit = join(folder, ".git");
    if (!existsSync(dotGit)) continue;
    // In a worktree or a submodule, `.git` is a file that points to the real folder.
    const gitFolder = resolve(folder, /^gitdir: (.+)/.exec(readText(dotGit) ?? "")?.[1] ?? ".git");
    const head = readText(join(gitFolder, "HEAD"));
    if (head === undefined) continue;
    const mainCheckout = /^(.*)\/\.git\/worktrees\/[^/]+$/.exec(gitFolder)?.[1];
    return { project: basename(mainCheckout ?? folder), branch: branchOf(gitFolder, head) };
  }
  return { project: basename(cwd) || cwd, branch: null };
}
