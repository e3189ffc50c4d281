import { FleetError } from "@fleet/protocol";
import yargs, { type Argv } from "yargs";
import manifest from "../../package.json" with { type: "json" };
import { JOBS } from "../commands/index.js";
import { reportFailure } from "../shared/failure.js";
import { wrongUsage } from "../shared/options.js";

const loadHelp = () => import("../commands/help/overview.js");

function createParser(args: string[]): Argv {
  const parser = yargs(args.map((arg, index) => (index === 0 && ["version", "-V"].includes(arg) ? "--version" : arg)))
    .scriptName("fleet")
    .locale("en")
    .usage("See which of your coding agents needs you, and for what.\n\n$0 [command]")
    .version(manifest.version)
    .alias({ version: "v", help: "h" })
    .strict()
    .recommendCommands()
    .wrap(Math.min(process.stdout.columns ?? 100, 100))
    .exitProcess(false)
    .fail((message: string | null, error: Error | undefined) => {
      if (error && error.name !== "YError") throw error;
      throw wrongUsage(message ?? String(error?.message));
    });
  for (const register of JOBS.flatMap(({ commands }) => commands)) register(parser);
  return parser;
}

export async function main(args: string[]): Promise<void> {
  try {
    // `--complete` is followed by a half-typed command line, which must not be parsed as arguments.
    if (args[0] === "--complete")
      await (await import("../commands/completion/words.js")).complete(createParser, args.slice(1));
    else if (args.length === 1 && ["--help", "-h", "help"].includes(args[0] ?? ""))
      await (await loadHelp()).printOverview();
    else if (args[0] === "help") await createParser([...args.slice(1), "--help"]).parseAsync();
    else await createParser(args).parseAsync();
  } catch (error) {
    if (!(error instanceof FleetError) || !/^(Unknown (argument|command)|Invalid values)/.test(error.message))
      return reportFailure(error);
    const { choiceFor, suggestionFor } = await loadHelp();
    const hint = error.message.startsWith("Unknown") ? await suggestionFor(args) : choiceFor(error.message);
    reportFailure(hint ? new FleetError(error.message, { hint, exitCode: 2 }) : error);
  }
}
