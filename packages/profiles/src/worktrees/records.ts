import { createHash } from "node:crypto";
import { existsSync, lstatSync, readFileSync, readlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { amendUserFile, type FleetPaths, findCheckout, readUserFile, unlessUnavailable } from "@fleet/system";
import * as z from "zod";

const Worktree = z.object({
  path: z.string(),
  /** The repository's own git folder. */
  repository: z.string(),
  branch: z.string(),
  /** The branch that it was made from, and that it is to be merged into. */
  base: z.string().nullable(),
  createdAt: z.number(),
  /** The files that fleet copied in: where from, and the digest of what they held. */
  source: z.string(),
  copies: z.record(z.string(), z.string()),
});
export type Worktree = z.infer<typeof Worktree>;

const WorktreesFile = z.looseObject({ worktrees: z.array(Worktree).default([]) });
/** In the worktree's own git folder, so that one which the user has since made at the same path isn't taken for fleet's. */
const MARK = "made-by-fleet";

const fileOf = (paths: FleetPaths): string => join(paths.home, "worktrees.json");

export function isStillFleets({ path }: Worktree): boolean {
  const checkout = findCheckout(path);
  return checkout?.root === path && existsSync(join(checkout.gitFolder, MARK));
}

export const recordedWorktrees = (paths: FleetPaths): Worktree[] =>
  readUserFile(fileOf(paths), WorktreesFile).worktrees;

const replace = (paths: FleetPaths, path: string, added: Worktree[]): Promise<void> =>
  amendUserFile(paths, fileOf(paths), (stored) => ({
    ...stored,
    worktrees: [...recordedWorktrees(paths).filter((each) => each.path !== path), ...added],
  }));

export function recordWorktree(paths: FleetPaths, worktree: Worktree): Promise<void> {
  writeFileSync(join(findCheckout(worktree.path)?.gitFolder ?? worktree.path, MARK), "");
  return replace(paths, worktree.path, [worktree]);
}

export const forgetWorktree = (paths: FleetPaths, { path }: Worktree): Promise<void> => replace(paths, path, []);

export const digestOf = (path: string): string | undefined =>
  unlessUnavailable(() =>
    createHash("sha256")
      .update(lstatSync(path).isSymbolicLink() ? readlinkSync(path) : readFileSync(path))
      .digest("hex"),
  );
