import type { Command } from "../../shared/command.js";
import { withSelector } from "../../shared/options.js";

export const diff: Command = (parser) =>
  parser.command(
    "diff <session>",
    "Show what has changed in a session's checkout since it began",
    (command) =>
      withSelector(command)
        .option("stat", { type: "boolean", describe: "Only the files, and the size of their changes" })
        .option("json", { type: "boolean", describe: "Print JSON" }),
    async ({ session, stat, json }) => (await import("./run.js")).showDiff(session, { stat, json }),
  );
