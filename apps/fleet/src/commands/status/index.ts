import type { Command } from "../../shared/command.js";
import { last } from "../../shared/options.js";

/** The usual forms of this command never get here: entries/quick.ts handles them. */
export const status: Command = (parser) =>
  parser.command(
    "status",
    "Sum up the sessions in one line, for a status bar",
    (command) =>
      command.option("format", {
        choices: ["text", "tmux", "json"] as const,
        default: "text" as const,
        requiresArg: true,
        describe: "Words, tmux styles or a JSON object",
      }),
    async ({ format }) => (await import("./run.js")).showStatus(last(format)),
  );
