import { cpSync, existsSync, lstatSync, mkdirSync, realpathSync, rmdirSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, relative } from "node:path";
import { ConfigFile, FleetError, oneLine } from "@fleet/protocol";
import { commitOf, type FleetPaths, findCheckout, projectOf, readUserFile, unlessUnavailable } from "@fleet/system";
import { git, gitAgrees, itemsOf } from "./git.js";
import { digestOf, recordWorktree, type Worktree } from "./records.js";

export interface PlannedWorktree extends Pick<Worktree, "path" | "repository" | "branch" | "base" | "source"> {
  isNewBranch: boolean;
  /** The branch of a remote that a new one of the same name is to follow. */
  upstream: string | undefined;
  /** The chosen folder, from the top of its checkout. */
  subfolder: string;
  /** The user's patterns for the files to copy. */
  copy: string[];
}

function freePath(parent: string, branch: string): string {
  const name =
    branch
      .replace(/[^\p{L}\p{N}._-]+/gu, "-")
      .replace(/^[.-]+|-+$/g, "")
      .slice(0, 80) || "branch";
  for (let number = 1; ; number++) {
    const path = join(parent, number > 1 ? `${name}-${number}` : name);
    if (!existsSync(path)) return path;
  }
}

/** Checks that a worktree can be made of the repository that `cwd` is in, and chooses its place. */
export async function planWorktree(paths: FleetPaths, cwd: string, branch: string): Promise<PlannedWorktree> {
  const refuse = (message: string, hint: string): FleetError => new FleetError(message, { hint, exitCode: 2 });
  const real = realpathSync(cwd);
  const checkout = findCheckout(real);
  if (!checkout) throw refuse(`${cwd} is in no git repository.`, "Choose another folder, or leave the worktree out.");
  if (!commitOf(checkout))
    throw refuse(`${checkout.root} has no commit yet.`, "Commit first, or leave the worktree out.");
  const { root: source, commonFolder: repository } = checkout;
  const local = `refs/heads/${branch}`;
  if (/^(-|HEAD$|@$)|\0/.test(branch) || !(await gitAgrees(source, "check-ref-format", local)))
    throw refuse(
      `"${oneLine(branch, 80)}" can't be the name of a branch.`,
      "Use a name such as fix-auth, with no spaces.",
    );

  const format = "--format=%(refname)%00%(HEAD)%00%(worktreepath)%00";
  const listed = await git(source, "for-each-ref", format, "refs/heads", `refs/remotes/*/${branch}`);
  const refs = listed.split("\0\n").map((row) => row.split("\0"));
  const [, , openIn] = refs.find(([name]) => name === local) ?? [];
  if (openIn)
    throw refuse(
      `The branch ${branch} is already checked out in ${openIn}.`,
      "Start in that folder, or name another branch.",
    );
  const remotes = refs.flatMap(([name = ""]) => (name.startsWith("refs/remotes/") ? name : []));
  const { folder, copy } = readUserFile(paths.config, ConfigFile).worktrees;
  return {
    path: freePath(join(folder.replace(/^~/, homedir), projectOf(source).project), branch),
    repository,
    branch,
    base: refs.find(([, mark]) => mark === "*")?.[0]?.replace("refs/heads/", "") ?? null,
    source,
    isNewBranch: openIn === undefined,
    upstream: remotes.length === 1 ? remotes[0] : undefined,
    subfolder: relative(source, real),
    copy,
  };
}

/** Copies only what git doesn't track, overwrites nothing, and follows no link out of the worktree. */
async function copyListedFiles({ source, copy }: PlannedWorktree, path: string): Promise<Record<string, string>> {
  const patterns = copy.map((pattern) => `:(glob)${pattern}`);
  const files = patterns.length > 0 ? itemsOf(await git(source, "ls-files", "-z", "--others", "--", ...patterns)) : [];
  const isReachedDirectly = (file: string): boolean =>
    file === "." ||
    (!lstatSync(join(path, file), { throwIfNoEntry: false })?.isSymbolicLink() && isReachedDirectly(dirname(file)));
  const copies = files.filter(
    (file) => !file.endsWith("/") && isReachedDirectly(file) && !existsSync(join(path, file)),
  );
  for (const file of copies) cpSync(join(source, file), join(path, file), { verbatimSymlinks: true });
  return Object.fromEntries(copies.map((file) => [file, digestOf(join(path, file)) ?? ""]));
}

/** No agent has run in it, so there is nothing to lose. git leaves a worktree behind when a hook of the user's fails. */
async function undo({ source, branch, isNewBranch }: PlannedWorktree, path: string): Promise<void> {
  await gitAgrees(source, "worktree", "remove", "--force", "--", path);
  rmSync(path, { recursive: true, force: true });
  unlessUnavailable(() => rmdirSync(dirname(path)));
  if (isNewBranch) await gitAgrees(source, "branch", "--delete", "--", branch);
}

/** Makes all of the worktree, or nothing. `cwd` is the folder in it that matches the chosen one. */
export async function addWorktree(
  paths: FleetPaths,
  planned: PlannedWorktree,
): Promise<{ made: Worktree; cwd: string }> {
  const { source, repository, branch, base, isNewBranch, upstream, subfolder } = planned;
  mkdirSync(dirname(planned.path), { recursive: true });
  // This fails if another start has taken the folder meanwhile, so that `undo` never removes that one's.
  mkdirSync(planned.path);
  const path = realpathSync(planned.path);
  // Ctrl-C then ends only git, and what it has made is undone.
  const goOn = (): void => {};
  process.on("SIGINT", goOn);
  try {
    const target = isNewBranch ? ["-b", branch, "--", path, upstream ?? "HEAD"] : ["--", path, branch];
    await git(source, "worktree", "add", ...target);
    const made = {
      path,
      repository,
      branch,
      base,
      source,
      createdAt: Date.now(),
      copies: await copyListedFiles(planned, path),
    };
    await recordWorktree(paths, made);
    return { made, cwd: existsSync(join(path, subfolder)) ? join(path, subfolder) : path };
  } catch (error) {
    await undo(planned, path);
    throw error;
  } finally {
    process.off("SIGINT", goOn);
  }
}
