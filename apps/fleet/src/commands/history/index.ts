import type { Command } from "../../shared/command.js";
import { allWords, last, sinceOption, withFreeWords, wrongUsage } from "../../shared/options.js";

export const history: Command = (parser) =>
  parser.command(
    "history [text..]",
    "List or search every session that the agents still keep",
    (command) =>
      withFreeWords(command)
        .positional("text", { type: "string", array: true, describe: "Words in a title, a prompt or an answer" })
        .option("tool", { type: "string", alias: "agent", requiresArg: true, describe: "Only this agent's" })
        .option("since", {
          type: "string",
          requiresArg: true,
          describe: "Only those active since then: 7d, 12h or a date",
        })
        .option("limit", { type: "number", requiresArg: true, describe: "Only this many of the newest" })
        .option("json", { type: "boolean", describe: "Print JSON" }),
    async (argv) => {
      const { tool, since, limit, json } = argv;
      if (limit !== undefined && !(Number.isSafeInteger(limit) && limit > 0))
        throw wrongUsage("--limit takes one whole number above 0.");
      const text = allWords(argv.text ?? [], argv).join(" ");
      const query = {
        text,
        tool: tool && last(tool),
        since: since === undefined ? undefined : sinceOption(since),
        limit,
      };
      await (await import("./run.js")).showHistory(query, json);
    },
  );
