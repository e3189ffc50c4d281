import type { History } from "@fleet/conversations";
import { skippedWords } from "@fleet/presentation";
import { FleetError } from "@fleet/protocol";
import { pastSessionTable } from "@fleet/tui/internal/text";
import { allAdapters } from "../../shared/context.js";
import { readHistoryAloud } from "../../shared/history.js";
import { printNotes } from "../../shared/notes.js";
import { printJson, printLines } from "../../shared/output.js";

export async function showHistory(query: Parameters<History["search"]>[0], json: boolean | undefined): Promise<void> {
  const tools = allAdapters().flatMap(({ name, history }) => (history ? name : []));
  if (query.tool !== undefined && !tools.includes(query.tool))
    throw new FleetError(`fleet reads no history of "${query.tool}".`, {
      hint: `Choose from ${tools.join(", ")}.`,
      exitCode: 2,
    });
  const history = await readHistoryAloud();
  const found = history.search(query);
  if (json) printJson(found);
  else if (found.length > 0) printLines(pastSessionTable(found, Date.now(), process.stdout.columns));
  else printNotes([query.text ? `No session has "${query.text}".` : "No session was found."]);
  printNotes(skippedWords(history.skipped));
}
