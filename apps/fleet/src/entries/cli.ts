import yargs, { type Argv } from "yargs";
import manifest from "../../package.json" with { type: "json" };
import { commands } from "../commands/index.js";
import { reportFailure } from "../shared/failure.js";
import { wrongUsage } from "../shared/options.js";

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
  for (const register of commands) register(parser);
  return parser;
}

export async function main(args: string[]): Promise<void> {
  try {
    // `--complete` is followed by a half-typed command line, which must not be parsed as arguments.
    if (args[0] === "--complete")
      await (await import("../commands/completion/words.js")).complete(createParser, args.slice(1));
    else await createParser(args).parseAsync();
  } catch (error) {
    reportFailure(error);
  }
}
