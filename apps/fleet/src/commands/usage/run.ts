import type { History } from "@fleet/conversations";
import { usageNotes } from "@fleet/presentation";
import { usageTable } from "@fleet/tui/internal/text";
import { readHistoryAloud } from "../../shared/history.js";
import { printNotes } from "../../shared/notes.js";
import { printJson, printLines } from "../../shared/output.js";

export async function showUsage(query: Parameters<History["usage"]>[0], json: boolean | undefined): Promise<void> {
  const report = await (await readHistoryAloud()).usage(query);
  if (json) return printJson(report);
  if (report.rows.length > 0) printLines(usageTable(report, query.by, process.stdout.columns));
  else printNotes([`No request was recorded${query.since === undefined ? "" : " in that time. Try --all"}.`]);
  printNotes(usageNotes(report).slice(report.rows.length > 0 ? 0 : 1));
}
