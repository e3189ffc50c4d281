import { FleetError } from "@fleet/protocol";
import type { Command } from "../../shared/command.js";
import { withSelector } from "../../shared/options.js";

export const log: Command = (parser) =>
  parser.command(
    "log <session>",
    "Print a session's conversation",
    (command) =>
      withSelector(command)
        .option("turns", { type: "number", requiresArg: true, describe: "Only this many of the latest turns" })
        .option("full", { type: "boolean", describe: "Also print each call's output and diff, and what subagents did" })
        .option("follow", { type: "boolean", alias: "f", describe: "Go on printing until the session ends" })
        .option("json", { type: "boolean", describe: "Print JSON; with --follow, one item on each line" })
        .check(({ turns = 1 }) => {
          if (Number.isSafeInteger(turns) && turns > 0) return true;
          throw new FleetError("--turns takes one whole number above 0.", {
            hint: "For example, --turns 3.",
            exitCode: 2,
          });
        }),
    async ({ session, ...options }) => (await import("./run.js")).showLog(session, options),
  );
