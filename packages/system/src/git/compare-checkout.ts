import type { ChangedFile, PatchChoice } from "@fleet/protocol";
import { type Checkout, commitOf } from "./checkout.js";
import { type Git, ifDenied, withPrivateGit } from "./private-git.js";

type ComparedFile = Omit<ChangedFile, "touched" | "older">;

export interface Comparison {
  /** Null where it is compared with nothing, as in a repository with no commit. */
  base: string | null;
  /** How the wanted commit stands to the one that is checked out now. */
  history: "continued" | "rewritten" | "lost";
  files: ComparedFile[];
  /** How many untracked files are left out, for their number or their names, and how many repositories. */
  leftOut: { files: number; repositories: number };
  /** The changed files that git would first pass through a filter, such as Git LFS or git-crypt. */
  filtered: string[];
}

/** More than this are a build or a download that nobody has ignored, and reading them all would take long. */
const MOST_NEW_FILES = 20_000;
const STATUSES = new Map([
  ["A", "added"],
  ["D", "deleted"],
  ["R", "renamed"],
]);
/** A submodule counts by its commit only: to look into it, git would run with that submodule's own config. */
const DIFF = ["diff", "--no-ext-diff", "--no-textconv", "--ignore-submodules=dirty", "--find-renames"];

/** Enters untracked files in the private index, so that the diff takes them in. It stores no content. */
async function addUntracked(git: Git, paths: string[]): Promise<Comparison["leftOut"]> {
  const found = (await git(["ls-files", "-z", "--others", "--exclude-standard", "--", ...paths]))
    .split("\0")
    .filter(Boolean);
  const all = found.filter((path) => !path.endsWith("/"));
  // A name that is not UTF-8 can't be given back to git.
  const files = all.filter((path) => !path.includes("\ufffd")).slice(0, MOST_NEW_FILES);
  if (files.length > 0) {
    const empty = (await git(["hash-object", "--stdin"], "")).trim();
    const entries = files.map((path) => `100644 ${empty}\t${path}\0`);
    await git(["update-index", "-z", "--add", "--replace", "--index-info"], entries.join(""));
  }
  return { files: all.length - files.length, repositories: found.length - all.length };
}

/** Reads the output of `--raw --numstat -z`, which lists the same files twice, and then any patches. */
function parseDiff(output: string): ComparedFile[] {
  const listEnd = output.includes("\0\0") ? output.indexOf("\0\0") : output.length;
  const fields = output.slice(0, listEnd).split("\0").reverse();
  const next = (): string => fields.pop() ?? "";
  const named: Pick<ComparedFile, "path" | "oldPath" | "status">[] = [];
  while (fields.at(-1)?.startsWith(":")) {
    const status = STATUSES.get(next().split(" ")[4]?.charAt(0) ?? "") ?? "modified";
    named.push({ status, oldPath: status === "renamed" ? next() : null, path: next() });
  }
  // A file that became a link, or the reverse, has two patches under one heading.
  const patches: string[] = [];
  const headingOf = (patch = ""): string => patch.slice(0, patch.indexOf("\n"));
  for (const patch of output
    .slice(listEnd + 2)
    .split(/(?<=\n)(?=diff --git )/)
    .filter(Boolean))
    patches.push(headingOf(patches.at(-1)) === headingOf(patch) ? patches.pop() + patch : patch);
  return named.map(({ path, status, oldPath }, index) => {
    const [added = null, removed = null] = next()
      .split("\t", 2)
      .map((count) => (count === "-" ? null : Number(count)));
    if (oldPath !== null) fields.length -= 2;
    return { path, status, oldPath, added, removed, ...(patches.length > 0 && { patch: patches[index] }) };
  });
}

async function filteredAmong(git: Git, files: readonly ComparedFile[]): Promise<string[]> {
  if (files.length === 0) return [];
  const output = await git(["check-attr", "-z", "--stdin", "filter"], files.map(({ path }) => `${path}\0`).join(""));
  const fields = output.split("\0");
  return files.flatMap(({ path }, index) =>
    ["unspecified", "unset"].includes(fields[index * 3 + 2] ?? "") ? [] : path,
  );
}

async function chooseBase(git: Git, wanted: string, head: string): Promise<Pick<Comparison, "base" | "history">> {
  if (wanted === "" || wanted === head) return { base: wanted || null, history: "continued" };
  const passes = (...args: string[]): Promise<boolean> => git(args).then(() => true, ifDenied(false));
  if (!(await passes("cat-file", "-e", wanted))) return { base: head || null, history: "lost" };
  const isAncestor = head !== "" && (await passes("merge-base", "--is-ancestor", wanted, head));
  return { base: wanted, history: isAncestor ? "continued" : "rewritten" };
}

/** A checkout's files as they are on disk, against a commit. An empty `commit` stands for an empty repository. */
export function compareCheckout(
  checkout: Checkout,
  commit: string,
  patches: PatchChoice | undefined,
  env: NodeJS.ProcessEnv,
): Promise<Comparison> {
  const paths = Array.isArray(patches) ? patches : [];
  return withPrivateGit(checkout, env, async (git) => {
    const { base, history } = await chooseBase(git, commit, commitOf(checkout));
    const leftOut = await addUntracked(git, paths);
    const tree = base ?? (await git(["hash-object", "-t", "tree", "--stdin"], "")).trim();
    const output = await git([
      ...DIFF,
      "--raw",
      "--numstat",
      "-z",
      ...(patches ? ["--patch"] : []),
      tree,
      "--",
      ...paths,
    ]);
    const files = parseDiff(output);
    return { base, history, leftOut, files, filtered: await filteredAmong(git, files) };
  });
}
