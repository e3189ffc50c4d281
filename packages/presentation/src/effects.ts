import type { CheckedPath, FileEffect } from "@fleet/protocol";
import type { OpenRequest } from "@fleet/protocol/internal";

export const OUTSIDE = "outside the project";
export const NO_FOLDER = "fleet wasn't told in which folder it runs.";

/** A path as seen from the project's folder. */
export const pathFrom = (project: string | null, path: string): string =>
  project !== null && path.startsWith(`${project}/`) ? path.slice(project.length + 1) : path;

/** The files that a request touches. A release 0.1 observer sends no effect, so the agent's own detail is used. */
export function filesOf({ effect, detail }: OpenRequest, project: string | null): FileEffect[] {
  if (effect || !(detail?.path || detail?.diff)) return effect?.files ?? [];
  const path = detail.path ?? "a file";
  const shown = pathFrom(project, path);
  const isOutside = shown.startsWith("/") || shown.split("/").includes("..");
  const problem = "Its machine has an older fleet, which doesn't compare files.";
  const unknown = { target: null, moveTo: null, hunks: null, added: null, removed: null };
  return [{ ...unknown, path, isOutside, verb: detail.diff ? "edits" : "touches", problem, text: detail.diff }];
}

/** The folder to show with a request: `unknown` if one is needed but not known, undefined if none is needed. */
export function folderOf(
  { kind, detail, effect }: OpenRequest,
  project: string | null,
): CheckedPath | "unknown" | undefined {
  if (kind !== "permission") return undefined;
  if (detail?.command) return effect?.folder ?? "unknown";
  return effect?.folder && (effect.files.length === 0 || effect.folder.path !== project) ? effect.folder : undefined;
}

/** The size of a file's change, or why there is none to give. */
export function fileFacts({ added, removed, problem, text }: FileEffect): string | undefined {
  if (problem !== null) return text ? `${problem} The change, as the agent tells it:` : problem;
  return added === null ? undefined : `${added} added, ${removed} removed`;
}

export interface DiffRow {
  /** Empty for a row that is no line of the file, such as the gap between two hunks. */
  sign: "+" | "-" | " " | "";
  /** Padded to the width of the others. A removed line has its old number, and any other its new one. */
  number: string;
  text: string;
}

function toRow(line: string, number = ""): DiffRow {
  const sign = line.charAt(0);
  return sign === "+" || sign === "-" || sign === " "
    ? { sign, number, text: line.slice(1) }
    : { sign: "", number: "", text: line };
}

export function diffRows({ hunks, text }: Pick<FileEffect, "hunks" | "text">): DiffRow[] {
  if (!hunks) return text ? text.split("\n").map((line) => toRow(line)) : [];
  const rows = hunks.flatMap(({ oldStart, newStart, lines }, index) => {
    let [before, after] = [oldStart, newStart];
    const numbered = lines.map((line) => {
      const row = toRow(line, String(line.startsWith("-") ? before : after));
      if (row.sign === "-" || row.sign === " ") before++;
      if (row.sign === "+" || row.sign === " ") after++;
      return row;
    });
    return index === 0 ? numbered : [toRow("⋮"), ...numbered];
  });
  const width = rows.reduce((widest, { number }) => Math.max(widest, number.length), 0);
  return rows.map((row) => ({ ...row, number: row.number.padStart(width) }));
}
