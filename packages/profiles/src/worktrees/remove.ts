import { cpSync, rmdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Session } from "@fleet/protocol";
import { messageOf } from "@fleet/protocol/internal";
import { type FleetPaths, unlessUnavailable } from "@fleet/system";
import { git, gitAgrees, itemsOf } from "./git.js";
import { inspectWorktree, spareCopies } from "./inspect.js";
import { forgetWorktree, type Worktree } from "./records.js";

interface Removal {
  sessions?: readonly Session[];
  /** Its branch goes too, if git finds that merged. */
  withBranch?: boolean;
}

/** Looks at it anew, and removes it only if nothing would be lost. Otherwise returns why it stays. */
export async function removeIfSafe(
  paths: FleetPaths,
  worktree: Worktree,
  { sessions = [], withBranch }: Removal,
): Promise<string[]> {
  const { path, repository, source, branch } = worktree;
  const { keptFor } = await inspectWorktree(paths, worktree, sessions);
  if (keptFor.length > 0) return keptFor;
  // git would have to be forced to remove fleet's own copies, unless they are ignored.
  const untracked = itemsOf(await git(path, "ls-files", "-z", "--others", "--exclude-standard"));
  const copies = spareCopies(worktree).filter((file) => untracked.includes(file));
  for (const file of copies) rmSync(join(path, file));
  try {
    await git(repository, "worktree", "remove", "--", path);
  } catch (error) {
    for (const file of copies) cpSync(join(source, file), join(path, file), { verbatimSymlinks: true });
    return [messageOf(error)];
  }
  unlessUnavailable(() => rmdirSync(dirname(path)));
  if (withBranch) await gitAgrees(source, "branch", "--delete", "--", branch);
  await forgetWorktree(paths, worktree);
  return [];
}
