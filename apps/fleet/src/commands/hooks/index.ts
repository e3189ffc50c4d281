import type { Command } from "../../shared/command.js";

export const hooks: Command = (parser) =>
  parser.command(
    "hooks [action]",
    "Connect your agents to fleet, or disconnect them",
    (command) =>
      command
        .positional("action", {
          choices: ["status", "install", "remove", "uninstall", "script"],
          default: "status",
        } as const)
        .option("tools", {
          type: "string",
          requiresArg: true,
          describe: "Only these agents, found or not: a,b",
          coerce: (lists: string | string[]) => [lists].flat().flatMap((list) => list.match(/[^,\s]+/g) ?? []),
        })
        .option("repo", {
          type: "string",
          describe: "Use a repository's hook file, by default this repository's",
          coerce: (folders: string | string[]) => [folders].flat().at(-1),
        })
        .option("url", {
          type: "string",
          requiresArg: true,
          describe: "For `script`: where a host without Node reaches `fleet web`",
        })
        .option("yes", { type: "boolean", alias: "y", describe: "Don't ask first" })
        .option("dry-run", { type: "boolean", describe: "Show the changes and make none" })
        .option("diff", { type: "boolean", describe: "Show each change in full" })
        .option("json", { type: "boolean", describe: "Print JSON" }),
    async ({ action, url, ...options }) => {
      if (action === "script") return (await import("../web/run.js")).printForwarder(url);
      const { runHooks } = await import("./run.js");
      await runHooks({ ...options, action });
    },
  );
