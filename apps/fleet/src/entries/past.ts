// The usual forms of `history` and `usage`. Loading yargs would take a fifth of their time.

import { parseArgs } from "node:util";
import { UsageGrouping } from "@fleet/protocol";
import { showHistory } from "../commands/history/run.js";
import { USUAL_PERIOD } from "../commands/usage/period.js";
import { showUsage } from "../commands/usage/run.js";
import { reportFailure } from "../shared/failure.js";
import { sinceOption } from "../shared/options.js";

const json = { type: "boolean" } as const;

function commandFor([command, ...args]: string[]): () => Promise<void> {
  if (command === "history") {
    const { values, positionals } = parseArgs({ args, options: { json }, allowPositionals: true });
    return () => showHistory({ text: positionals.join(" ") }, values.json);
  }
  const { values } = parseArgs({ args, options: { json, by: { type: "string", default: "day" }, all: json } });
  const by = UsageGrouping.parse(values.by);
  return () => showUsage({ by, since: values.all ? undefined : sinceOption(USUAL_PERIOD) }, values.json);
}

/** False if the full command line has to take over, as it also does to explain a wrong word. */
export async function runPast(args: string[]): Promise<boolean> {
  const command = await (async () => commandFor(args))().catch(() => undefined);
  await command?.().catch(reportFailure);
  return command !== undefined;
}
