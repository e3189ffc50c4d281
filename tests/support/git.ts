import { execFileSync } from "node:child_process";
import type { Scratch } from "./scratch.js";

/** Makes a folder of the home a repository, with these files in its first commit, and returns a git that runs there. */
export function createRepository(
  scratch: Scratch,
  folder: string,
  files: Record<string, string | Buffer>,
  ...flags: string[]
) {
  scratch.write(".gitconfig", "[user]\nname = test\nemail = test@example.com\n");
  scratch.write(`${folder}/.keep`, "");
  const git = (...args: string[]) =>
    execFileSync("git", args, { cwd: scratch.path(folder), env: scratch.env, encoding: "utf8", stdio: "pipe" }).trim();
  git("init", "-q", "-b", "main", ...flags);
  for (const [path, content] of Object.entries(files)) scratch.write(`${folder}/${path}`, content);
  if (Object.keys(files).length > 0) {
    git("add", ".");
    git("commit", "-qm", "Start");
  }
  return git;
}
