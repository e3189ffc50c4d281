import type { Command } from "../../shared/command.js";
import { last, sinceOption } from "../../shared/options.js";
import { USUAL_PERIOD } from "./period.js";

export const usage: Command = (parser) =>
  parser.command(
    "usage",
    "Sum up tokens and their estimated cost",
    (command) =>
      command
        .option("by", {
          choices: ["day", "project", "agent", "tool", "model", "session"] as const,
          default: "day" as const,
          requiresArg: true,
          describe: "What makes a row; agent and tool are the same",
        })
        .option("since", {
          type: "string",
          requiresArg: true,
          defaultDescription: USUAL_PERIOD,
          describe: "From when: 7d, 12h or a date",
        })
        .option("all", { type: "boolean", conflicts: "since", describe: "All that the agents still keep" })
        .option("json", { type: "boolean", describe: "Print JSON" }),
    async ({ by, since = USUAL_PERIOD, all, json }) => {
      const word = last(by);
      const query = { by: word === "agent" ? "tool" : word, since: all ? undefined : sinceOption(since) } as const;
      await (await import("./run.js")).showUsage(query, json);
    },
  );
