import type { Command } from "../../shared/command.js";
import { allWords, withFreeWords, withSelector } from "../../shared/options.js";

export const rename: Command = (parser) =>
  parser.command(
    "rename <session> [name..]",
    "Name a session's task, or go back to the agent's title",
    (command) =>
      withFreeWords(withSelector(command)).positional("name", {
        type: "string",
        array: true,
        default: [] as string[],
        defaultDescription: "none",
      }),
    async (argv) => (await import("./run.js")).renameSession(argv.session, allWords(argv.name, argv).join(" ")),
  );
