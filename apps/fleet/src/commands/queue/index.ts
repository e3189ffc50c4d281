import type { Command } from "../../shared/command.js";
import { SELECTOR_HELP } from "../../shared/options.js";

export const queue: Command = (parser) =>
  parser.command(
    "queue [session]",
    "List the prompts that wait to be sent",
    (command) =>
      command
        .positional("session", { type: "string", describe: SELECTOR_HELP })
        .option("remove", { type: "string", requiresArg: true, describe: "Remove the prompt with this id" })
        .option("clear", { type: "boolean", conflicts: "remove", describe: "Remove them all" })
        .option("resume", { type: "boolean", conflicts: "clear", describe: "Let a queue that waits for you go on" })
        .option("json", { type: "boolean", describe: "Print a JSON array" }),
    async (options) => (await import("./run.js")).manageQueue(options),
  );
