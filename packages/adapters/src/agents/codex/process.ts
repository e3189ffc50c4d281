import type { ProcessRole } from "../../adapter.js";
import { nativeArgumentsOf, optionsIn } from "../../helpers/index.js";

const OTHER_COMMANDS =
  /^(agents|apply|archive|cloud|completion|debug|delete|doctor|exec-server|features|help|login|logout|mcp|mcp-server|migrate-[\w-]+|plugin|queue|remote-control|sandbox|unarchive|update)$/;

export const isHeadless = (args: readonly string[]): boolean =>
  optionsIn(args).some((word) => ["exec", "e", "review"].includes(word));

export function processRole(argv: readonly string[]): ProcessRole | undefined {
  const args = nativeArgumentsOf("codex", argv);
  if (!args || OTHER_COMMANDS.test(args[0] ?? "")) return undefined;
  if (args.includes("app-server")) return "shared";
  return isHeadless(args) ? "headless" : "agent";
}
