import { existsSync, lstatSync, statSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { ConfigFile, FleetError, NotifyFile } from "@fleet/protocol";
import { type FleetPaths, listFolder, readUserFile, shellQuote, unlessUnavailable } from "@fleet/system";
import { fault, note, ok, unused, type Verdict } from "./finding.js";

const OTHERS_BITS = 0o077;
const MOST_NAMED = 3;

function checkUserFile(path: string, problemsIn: () => string[] | undefined): Verdict {
  try {
    const problems = problemsIn() ?? [];
    if (problems.length > 0) return fault({ problem: problems.join(" "), remedy: `Correct that in ${path}.` });
    return existsSync(path) ? ok("valid") : unused("not there");
  } catch (error) {
    if (!(error instanceof FleetError)) throw error;
    return fault({ problem: error.message, remedy: error.hint });
  }
}

export function checkUserFiles(
  { config, notify, models }: FleetPaths,
  modelProblems: () => string[],
): [name: string, verdict: Verdict][] {
  return [
    [basename(config), checkUserFile(config, () => void readUserFile(config, ConfigFile))],
    [basename(notify), checkUserFile(notify, () => void readUserFile(notify, NotifyFile))],
    [basename(models), checkUserFile(models, modelProblems)],
  ];
}

/** Links are not followed: what they lead to is not fleet's. */
function* openToOthers(folder: string, except: string): Generator<string> {
  for (const path of listFolder(folder).map((name) => join(folder, name))) {
    const stats = unlessUnavailable(() => lstatSync(path));
    if (!stats || stats.isSymbolicLink() || path === except) continue;
    if (stats.mode & OTHERS_BITS) yield path;
    if (stats.isDirectory()) yield* openToOthers(path, except);
  }
}

export function checkModes({ home, hooks }: FleetPaths): Verdict {
  const remedy = `Run \`chmod -R go-rwx ${/^[\w./-]+$/.test(home) ? home : shellQuote(home)}\`.`;
  if (statSync(home).mode & OTHERS_BITS) {
    return fault({ problem: `${home} is open to other users, and holds prompts and keys`, remedy });
  }
  // The notifier's programs are copied with their modes, and are no secret.
  const open = [...openToOthers(home, join(hooks, "vendor"))].map((path) => relative(home, path));
  if (open.length === 0) return ok("private to you");
  const more = open.length > MOST_NAMED ? ` and ${open.length - MOST_NAMED} more` : "";
  return note(
    `only the folder's own mode keeps other users from ${open.slice(0, MOST_NAMED).join(", ")}${more}`,
    remedy,
  );
}
