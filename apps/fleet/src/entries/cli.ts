import yargs, { type Argv } from "yargs";
import manifest from "../../package.json" with { type: "json" };
import { JOBS } from "../commands/index.js";
import { reportFailure } from "../shared/failure.js";

/** Words that yargs has refused, with the help of the command that they were given to. */
class Refused extends Error {
  help = "";
}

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
    .fail((message: string | null, error: Error | undefined, command: Argv) => {
      if (error && error.name !== "YError") throw error;
      const refused = new Refused(message ?? error?.message);
      command.showHelp((help) => (refused.help = help));
      throw refused;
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
      await (await import("../commands/help/overview.js")).printOverview();
    else if (args[0] === "help") await createParser([...args.slice(1), "--help"]).parseAsync();
    else await createParser(args).parseAsync();
  } catch (error) {
    if (!(error instanceof Refused)) return reportFailure(error);
    const { usageError } = await import("../commands/help/usage-errors.js");
    reportFailure(await usageError(error.message, args, error.help));
  }
}
