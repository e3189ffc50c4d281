import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { ConfigFile, type Session } from "@fleet/protocol";
import { hasEnded, messageOf } from "@fleet/protocol/internal";
import { type FleetPaths, findCheckout, projectOf, readUserFile, unlessUnavailable } from "@fleet/system";
import { git, itemsOf } from "./git.js";
import { digestOf, isStillFleets, recordedWorktrees, type Worktree } from "./records.js";

export interface WorktreeState {
  path: string;
  /** What is checked out now. */
  branch: string | null;
  base: string | null;
  /** The live sessions in it. */
  sessions: Pick<Session, "id" | "name" | "state" | "reason" | "seen">[];
  /** Files that are uncommitted or untracked. */
  changed: string[];
  /** Ignored files that are neither fleet's unchanged copies nor disposable. */
  ignored: string[];
  /** Its commits that its base lacks. Null if git couldn't tell. */
  unmerged: number | null;
  merged: boolean;
  /** Why `prune` keeps it, in a few words each. */
  keptFor: string[];
}

const UNFINISHED = {
  "rebase-merge": "rebase",
  "rebase-apply": "rebase",
  MERGE_HEAD: "merge",
  BISECT_LOG: "bisect",
  sequencer: "cherry-pick",
};

const counted = (count: number, what: string): string[] =>
  count > 0 ? [`${count} ${what}${count === 1 ? "" : "s"}`] : [];

/** The copies that are as fleet made them, and whose originals still exist. */
export const spareCopies = ({ path, source, copies }: Worktree): string[] =>
  Object.keys(copies).filter((file) => digestOf(join(path, file)) === copies[file] && existsSync(join(source, file)));

async function filesOf(
  worktree: Worktree,
  disposable: readonly string[],
): Promise<Pick<WorktreeState, "changed" | "ignored">> {
  const { path } = worktree;
  const spare = new Set(spareCopies(worktree));
  const notDisposable = disposable.flatMap((name) => [`:(exclude,glob)**/${name}`, `:(exclude,glob)**/${name}/**`]);
  const [status, ignored, index] = await Promise.all([
    git(path, "status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--ignore-submodules=none"),
    git(path, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--", ".", ...notDisposable),
    git(path, "ls-files", "-z", "-v"),
  ]);
  // git doesn't look at a file that is marked assume-unchanged or skip-worktree, so it may hold changes.
  const unwatched = itemsOf(index).flatMap((item) =>
    /^[a-zS]/.test(item) && existsSync(join(path, item.slice(2))) ? item.slice(2) : [],
  );
  const changed = itemsOf(status).flatMap((item) =>
    item.startsWith("??") && spare.has(item.slice(3)) ? [] : item.slice(3),
  );
  return { changed: [...changed, ...unwatched], ignored: itemsOf(ignored).filter((file) => !spare.has(file)) };
}

/** The base counts here or on a remote, where a pull request is merged. It may itself have been merged and deleted. */
async function unmergedCommits({ path, base }: Worktree): Promise<number> {
  const bases = base === null ? [] : [`refs/heads/${base}`, `--remotes=*/${base}`];
  return Number(
    await git(path, "rev-list", "--count", "--ignore-missing", "HEAD", "--not", "main-worktree/HEAD", ...bases, "--"),
  );
}

export async function inspectWorktree(
  paths: FleetPaths,
  worktree: Worktree,
  all: readonly Session[],
): Promise<WorktreeState> {
  const { path, base } = worktree;
  const isInside = (cwd: string): boolean =>
    `${unlessUnavailable(() => realpathSync(cwd)) ?? cwd}/`.startsWith(`${path}/`);
  const sessions = all
    .filter((session) => !hasEnded(session) && session.host === null && session.cwd !== null && isInside(session.cwd))
    .map(({ id, name, state, reason, seen }) => ({ id, name, state, reason, seen }));
  const known = { path, branch: projectOf(path).branch, base, sessions };
  const { disposable } = readUserFile(paths.config, ConfigFile).worktrees;
  const inGitFolder = (name: string): boolean => existsSync(join(findCheckout(path)?.gitFolder ?? path, name));
  try {
    const [files, unmerged] = await Promise.all([filesOf(worktree, disposable), unmergedCommits(worktree)]);
    const keptFor = [
      ...counted(sessions.length, "live session"),
      ...counted(files.changed.length, "changed file"),
      ...counted(files.ignored.length, "ignored file").map((words) => `${words} such as ${files.ignored[0]}`),
      ...counted(unmerged, "unmerged commit"),
      ...Object.entries(UNFINISHED).flatMap(([name, what]) => (inGitFolder(name) ? `an unfinished ${what}` : [])),
      ...(inGitFolder("locked") ? ["a lock"] : []),
    ];
    return { ...known, ...files, unmerged, merged: unmerged === 0, keptFor };
  } catch (error) {
    return { ...known, changed: [], ignored: [], unmerged: null, merged: false, keptFor: [messageOf(error)] };
  }
}

/** The worktrees that fleet has made and that still exist, oldest first. */
export async function listWorktrees(
  paths: FleetPaths,
  sessions: readonly Session[],
): Promise<{ worktree: Worktree; state: WorktreeState }[]> {
  const listed = [];
  for (const worktree of recordedWorktrees(paths).filter(isStillFleets))
    listed.push({ worktree, state: await inspectWorktree(paths, worktree, sessions) });
  return listed;
}
