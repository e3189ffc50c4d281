import type { Command } from "../../shared/command.js";

export const worktree: Command = (parser) =>
  parser.command("worktree", "List or prune the git worktrees that fleet has made", (command) =>
    command
      .command(
        "list",
        "Show each with its session, its changes and whether it is merged",
        (list) => list.option("json", { type: "boolean", describe: "Print JSON" }),
        async (flags) => (await import("./run.js")).showWorktrees(flags),
      )
      .command(
        "prune",
        "Remove those in which nothing would be lost",
        (prune) =>
          prune
            .option("dry-run", { type: "boolean", describe: "Only say which" })
            .option("yes", { type: "boolean", alias: "y", describe: "Don't ask" }),
        async (flags) => (await import("./run.js")).pruneWorktrees(flags),
      )
      .demandCommand(1, "Say list or prune."),
  );
