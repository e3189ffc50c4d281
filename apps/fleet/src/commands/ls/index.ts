import { STATES } from "@fleet/protocol";
import { GROUPS } from "@fleet/protocol/internal";
import type { Command } from "../../shared/command.js";

const REPEATABLE = { type: "string", array: true, requiresArg: true } as const;

export const ls: Command = (parser) =>
  parser.command(
    "ls",
    "List the sessions, those that need you first",
    (command) =>
      command
        .option("all", { type: "boolean", describe: "Include offline sessions" })
        .option("state", {
          ...REPEATABLE,
          choices: [...new Set([...GROUPS, ...STATES])],
          describe: "Only sessions in these states",
        })
        .option("tool", { ...REPEATABLE, alias: "agent", describe: "Only sessions of these agents" })
        .option("json", { type: "boolean", describe: "Print a JSON array" }),
    async (options) => (await import("./run.js")).listSessions(options),
  );
