import type { Command } from "../../shared/command.js";

export const away: Command = (parser) =>
  parser.command(
    "away [mode]",
    "Let requests wait for fleet, also where that hides an agent's own prompt",
    (command) =>
      command.positional("mode", { choices: ["on", "off"] as const, describe: "Without it, print the mode" }),
    async ({ mode }) => (await import("./run.js")).showOrSetAway(mode),
  );
