import type { Command } from "../../shared/command.js";
import { durationOption } from "../../shared/options.js";

export const events: Command = (parser) =>
  parser.command(
    "events",
    "Print the journal's events as JSON lines",
    (command) =>
      command.option("follow", { type: "boolean", alias: "f", describe: "Go on printing new events" }).option("since", {
        type: "string",
        requiresArg: true,
        default: "1h",
        describe: "How far back to start; 0 for now",
      }),
    async ({ follow = false, since }) => {
      const from = performance.timeOrigin - durationOption("since", since);
      await (await import("./run.js")).printEvents(from, follow);
    },
  );
