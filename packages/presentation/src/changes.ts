import type { ChangeCounts, ChangedFile, Changes, Hunk } from "@fleet/protocol";
import { countChanges } from "@fleet/protocol/internal";
import { type DiffRow, diffRows } from "./effects.js";
import { plural } from "./sessions.js";

const HUNK_HEADER = /^@@ -(\d+)(?:,\d+)? \+(\d+)(?:,\d+)? @@/;
/** So much is shown at once. The other files are opened one at a time. */
const AT_ONCE = { lines: 4000, files: 150 };

export const NO_CHANGES = "Nothing has changed since the session began.";
export const TOUCHED_LEGEND = "● its own edits";

/** The rows of one file's unified diff, without its heading. They have numbers if its hunks do. */
export function patchRows(patch: string): DiffRow[] {
  const hunks: Hunk[] = [];
  let isInHeading = patch.startsWith("diff --git ");
  for (const line of patch.replace(/\r?\n$/, "").split(/\r?\n/)) {
    const [, oldStart, newStart] = HUNK_HEADER.exec(line) ?? [];
    if (oldStart) hunks.push({ oldStart: Number(oldStart), newStart: Number(newStart), lines: [] });
    isInHeading = !oldStart && (isInHeading || line.startsWith("diff --git "));
    if (!oldStart && !isInHeading) hunks.at(-1)?.lines.push(line);
  }
  return diffRows({ hunks: hunks.length > 0 || isInHeading ? hunks : null, text: patch });
}

export const countsText = ({ added, removed }: Pick<ChangeCounts, "added" | "removed">): string =>
  `+${added} -${removed}`;

export function changesInBrief({ files, base }: Changes): string {
  const counts = countChanges(files);
  return `${plural(counts.files, "file")}, ${countsText(counts)}${base ? `, since ${base.slice(0, 7)}` : ""}`;
}

export const changedPath = ({ path, oldPath }: ChangedFile): string => (oldPath ? `${oldPath} → ${path}` : path);

/** What there is to say of a file besides its counts. */
export function fileRemarks({ status, added, removed, older }: ChangedFile): string {
  const isUnedited = status === "modified" && added === 0 && removed === 0;
  const remarks = [
    status === "added" && "new",
    status === "deleted" && "deleted",
    added === null && "binary or over 2 MB",
    isUnedited && "mode changed",
    older && "from before the session",
  ];
  return remarks.filter(Boolean).join(", ");
}

/** The files whose hunks are shown without being asked for. */
export function filesToOpen(files: readonly ChangedFile[]): ChangedFile[] {
  let room = AT_ONCE.lines;
  const fitting = files.filter(({ added, removed }) => {
    const lines = (added ?? 0) + (removed ?? 0);
    if (lines > room) return false;
    room -= lines;
    return true;
  });
  return fitting.slice(0, AT_ONCE.files);
}

/** The paths by which to ask for the patches of these files. A rename is seen only from both of its ends. */
export const pathsToCompare = (files: readonly ChangedFile[]): string[] =>
  files.flatMap(({ path, oldPath }) => (oldPath ? [oldPath, path] : path));
