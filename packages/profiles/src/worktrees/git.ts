import { execFile } from "node:child_process";
import { FleetError, oneLine } from "@fleet/protocol";

/** A git hook or alias that calls fleet has these, and they would lead git to its own repository. */
const OF_CALLERS_REPOSITORY = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX)$/;

/** Runs the user's git in a folder. It starts no file monitor, and takes no lock that it can do without. */
export function git(cwd: string, ...args: string[]): Promise<string> {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !OF_CALLERS_REPOSITORY.test(name)));
  const all = ["-C", cwd, "--no-optional-locks", "-c", "core.fsmonitor=false", ...args];
  return new Promise((resolve, reject) => {
    execFile("git", all, { env, maxBuffer: 256 * 1024 * 1024 }, (cause, stdout, stderr) => {
      if (!cause) resolve(stdout);
      else if (cause.code === "ENOENT") reject(new FleetError("git is not on the PATH.", { hint: "Install git." }));
      else
        reject(
          new FleetError(`git: ${oneLine(stderr.replace(/^Preparing worktree.*/m, "") || cause.message, 400)}`, {
            cause,
          }),
        );
    }).stdin?.end();
  });
}

/** For a command that answers by its exit code. */
export const gitAgrees = (cwd: string, ...args: string[]): Promise<boolean> =>
  git(cwd, ...args).then(
    () => true,
    (error: FleetError) => (error.cause ? false : Promise.reject(error)),
  );

/** The items of a list that git has printed with `-z`. */
export const itemsOf = (output: string): string[] => output.split("\0").filter(Boolean);
