import type { Command } from "../../shared/command.js";

export const completion: Command = (parser) =>
  parser.command(
    "completion <shell>",
    "Print a script that completes commands, flags and sessions",
    (command) => command.positional("shell", { choices: ["bash", "zsh", "fish"] as const, demandOption: true }),
    async ({ shell }) => void process.stdout.write((await import("./scripts.js")).SCRIPTS[shell]),
  );
