import type { Command } from "../../shared/command.js";

export const away: Command = (parser) =>
  parser.command(
    "away [mode]",
    "Let requests wait for fleet, even if that hides their dialog",
    (command) =>
      command.positional("mode", { choices: ["on", "off"] as const, describe: "Without it, print the mode" }),
    async ({ mode }) => (await import("./run.js")).showOrSetAway(mode),
  );
