import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { copyFile, mkdir, stat, utimes, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { FleetError, oneLine } from "@fleet/protocol";
import { listFolder, readText } from "../files.js";
import type { Checkout } from "./checkout.js";

// An agent in a sandbox can write a repository's config and attributes, and git runs the programs that those name. So
// git is given a repository of fleet's own, which borrows the objects and has a copy of the index. It never sees the real
// config, and any lock that it takes is in that temporary folder.

/** Runs git, and resolves with its output. */
export type Git = (args: string[], input?: string) => Promise<string>;

const DEADLINE_SECONDS = 15;
const MOST_OUTPUT_MEGABYTES = 12;
/** The settings that decide which files differ. None of them names a program. */
const BORROWED =
  "^(core\\.(autocrlf|eol|filemode|symlinks|ignorecase|precomposeunicode|excludesfile|sparsecheckout(cone)?)|extensions\\.objectformat)$";
const OWN = {
  "core.quotePath": "false",
  "core.splitIndex": "false",
  "core.safecrlf": "false",
  "core.bigFileThreshold": "2m",
};

function explained(error: Error & { code?: unknown; killed?: boolean }, stderr: string): FleetError {
  if (error.code === "ENOENT")
    return new FleetError("git is not installed, or not on the PATH.", { hint: "Install git." });
  const hint = "Run `git diff` there.";
  if (error.code === "ERR_CHILD_PROCESS_STDIO_MAXBUFFER")
    return new FleetError(`The changes take over ${MOST_OUTPUT_MEGABYTES} MB.`, { hint });
  if (error.killed) return new FleetError(`git took over ${DEADLINE_SECONDS} seconds.`, { hint });
  return new FleetError(`git failed: ${oneLine(stderr.trim().split("\n").at(-1) || error.message)}`, {
    hint,
    cause: error,
  });
}

const gitIn =
  (cwd: string, env: NodeJS.ProcessEnv): Git =>
  (args, input) =>
    new Promise((resolve, reject) => {
      const limits = { timeout: DEADLINE_SECONDS * 1000, maxBuffer: MOST_OUTPUT_MEGABYTES * 1024 * 1024 };
      const child = execFile("git", args, { cwd, env, ...limits }, (error, stdout, stderr) =>
        error ? reject(explained(error, stderr)) : resolve(stdout),
      );
      child.stdin?.on("error", () => {}).end(input);
    });

/** For a git command that answers "no" by exiting with 1. */
export function ifDenied<T>(answer: T): (error: FleetError) => T {
  return (error) => {
    if (Object(error.cause).code === 1) return answer;
    throw error;
  };
}

async function copyIfThere(from: string, to: string): Promise<void> {
  const stats = await stat(from).catch(() => undefined);
  if (!stats?.isFile()) return;
  await copyFile(from, to);
  // git trusts an entry of the index only if its file is older than the index.
  await utimes(to, stats.atime, Math.floor(stats.mtimeMs / 1000));
}

async function createRepository(
  folder: string,
  { gitFolder, commonFolder }: Checkout,
  isSha256: boolean,
): Promise<void> {
  await Promise.all(["refs", "info", "objects"].map((name) => mkdir(join(folder, name))));
  const indexes = listFolder(gitFolder).filter((name) => /^(index|sharedindex\.\w+)$/.test(name));
  await Promise.all([
    writeFile(join(folder, "HEAD"), "ref: refs/heads/none\n"),
    writeFile(
      join(folder, "config"),
      isSha256 ? "[core]\nrepositoryformatversion = 1\n[extensions]\nobjectformat = sha256\n" : "",
    ),
    // Otherwise a line in .gitattributes could hide a file's changes by calling it binary.
    writeFile(
      join(folder, "info", "attributes"),
      `${readText(join(commonFolder, "info", "attributes")) ?? ""}\n* !diff\n`,
    ),
    ...indexes.map((name) => copyIfThere(join(gitFolder, name), join(folder, name))),
    ...["shallow", "info/exclude"].map((name) => copyIfThere(join(commonFolder, name), join(folder, name))),
  ]);
}

/** Lends a git that can only look at a checkout. It knows commits by their ids, and no branch. */
export async function withPrivateGit<T>(
  checkout: Checkout,
  env: NodeJS.ProcessEnv,
  use: (git: Git) => Promise<T>,
): Promise<T> {
  const { PATH, HOME, XDG_CONFIG_HOME } = env;
  const user = { PATH, HOME, XDG_CONFIG_HOME, LC_ALL: "C" };
  const found = await gitIn(
    "/",
    user,
  )(["--git-dir", checkout.gitFolder, "config", "-z", "--get-regexp", BORROWED]).catch(ifDenied(""));
  const borrowed = found
    .split("\0")
    .filter(Boolean)
    .map((setting) => setting.replace("\n", "="));
  const settings = [
    ...borrowed.filter((setting) => setting.startsWith("core.")),
    ...Object.entries(OWN).map((pair) => pair.join("=")),
  ];
  const folder = mkdtempSync(join(tmpdir(), "fleet-git-"));
  // The process may exit while git still runs.
  const remove = (): void => rmSync(folder, { recursive: true, force: true });
  process.once("exit", remove);
  try {
    await createRepository(folder, checkout, borrowed.includes("extensions.objectformat=sha256"));
    const git = gitIn(checkout.root, {
      ...user,
      GIT_DIR: folder,
      GIT_WORK_TREE: checkout.root,
      GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(join(checkout.commonFolder, "objects")),
      GIT_CONFIG_GLOBAL: "/dev/null",
      GIT_CONFIG_NOSYSTEM: "1",
      GIT_LITERAL_PATHSPECS: "1",
    });
    return await use((args, input) => git([...settings.flatMap((setting) => ["-c", setting]), ...args], input));
  } finally {
    process.off("exit", remove);
    remove();
  }
}
