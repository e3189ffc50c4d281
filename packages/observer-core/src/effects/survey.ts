import { isAbsolute, join, normalize, relative, resolve } from "node:path";
import type { CheckedPath, FileChange } from "@fleet/protocol";
import type { Disk, FileState } from "./disk.js";

/** The paths of a request, and the folders from which they are to be understood. */
export interface Paths {
  changes: readonly FileChange[];
  cwd: string | null;
  project: string | null;
  home: string;
}

interface SurveyedFile {
  place: CheckedPath;
  /** Undefined for a file that is not to be compared. */
  state: FileState | undefined;
}

export interface SurveyedChange extends SurveyedFile {
  change: FileChange;
  destination: SurveyedFile | undefined;
}

/** All that a request's effect depends on. */
export interface Survey {
  folder: CheckedPath | null;
  changes: SurveyedChange[];
}

const NO_BASE: FileState = { problem: "fleet wasn't told in which folder this path starts.", exists: undefined };

const leadsUp = (path: string): boolean => path === ".." || path.startsWith("../");

/** Looks up every path of a request, and reads the files that it would change. */
export async function survey({ changes, cwd, project, home }: Paths, disk: Disk): Promise<Survey> {
  const root = project && isAbsolute(project) ? { given: project, real: await disk.follow(project) } : undefined;

  // Agents resolve `..` in the text of a path, before any link is followed.
  function absolute(path: string): string {
    if (path.startsWith("~/") && home) return join(home, path.slice(2));
    return cwd && isAbsolute(cwd) ? resolve(cwd, path) : normalize(path);
  }

  async function check(given: string): Promise<CheckedPath> {
    const path = absolute(given);
    if (!isAbsolute(path)) return { path, target: null, isOutside: leadsUp(path) };
    const real = await disk.follow(path);
    // Don't report a symbolic link above the project's folder, such as /tmp on macOS.
    const isAsExpected = real === path || (root && relative(root.given, path) === relative(root.real, real));
    return { path, target: isAsExpected ? null : real, isOutside: !root || leadsUp(relative(root.real, real)) };
  }

  async function look(path: string, action: string): Promise<SurveyedFile> {
    const place = await check(path);
    if (action === "read" || action === "touch") return { place, state: undefined };
    return { place, state: isAbsolute(place.path) ? await disk.read(place.path, action !== "delete") : NO_BASE };
  }

  const surveyed: SurveyedChange[] = [];
  for (const change of changes) {
    const file = await look(change.path, change.action);
    surveyed.push({ ...file, change, destination: change.moveTo ? await look(change.moveTo, "write") : undefined });
  }
  return { folder: cwd === null ? null : await check(cwd), changes: surveyed };
}
