import { withSession } from "@fleet/observer-core/client";
import { NO_CHANGES } from "@fleet/presentation";
import { type ChangedFile, FleetError } from "@fleet/protocol";
import { changesFooting, fileHeading, fileListLines, hunkLines } from "@fleet/tui/internal/text";
import { sources } from "../../shared/context.js";
import { printNotes } from "../../shared/notes.js";
import { printJson, printLines } from "../../shared/output.js";

/** One file that isn't UTF-8 text would make `git apply` refuse the whole patch. */
function printPatch(files: readonly ChangedFile[]): void {
  const isText = ({ added, patch = "" }: ChangedFile): boolean => added !== null && !patch.includes("\ufffd");
  const others = files.filter((file) => !isText(file)).map(({ path }) => path);
  if (others.length > 0) printNotes([`The patch leaves out what is not UTF-8 text: ${others.join(", ")}.`]);
  process.stdout.write(files.flatMap((file) => (isText(file) ? file.patch : [])).join(""));
}

export async function showDiff(selector: string, { stat, json }: { stat?: boolean; json?: boolean }): Promise<void> {
  const changes = await withSession(sources, selector, (reader) => reader.changes(stat ? undefined : "all"));
  const { files, notes, problem } = changes;
  if (json) printJson(changes);
  if (problem !== null) throw new FleetError(problem);
  if (json) return;
  printNotes(files.length > 0 ? notes : [...notes, NO_CHANGES]);
  if (files.length === 0) return;
  if (!stat && !process.stdout.isTTY) return printPatch(files);
  const width = process.stdout.columns || 200;
  const hunks = files.flatMap((file) =>
    file.patch === undefined ? [] : [fileHeading(file, width), ...hunkLines(file.patch, width), []],
  );
  printLines([...hunks, ...fileListLines(files, width), changesFooting(changes)]);
}
