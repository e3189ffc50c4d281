import type { ProcessRole } from "../../adapter.js";
import { argumentsOf, hasFlag, takeOption } from "../../helpers/index.js";

const OTHER_COMMANDS = ["install", "remove", "uninstall", "update", "list", "config", "auth", "mcp"];

export const isHeadless = (args: readonly string[]): boolean =>
  hasFlag(args, "-p", "--print") || takeOption(args, "--mode").values.some((mode) => mode !== "text");

export function processRole(argv: readonly string[]): ProcessRole | undefined {
  const args = argumentsOf("pi", argv);
  if (!args || OTHER_COMMANDS.includes(args[0] ?? "")) return undefined;
  return isHeadless(args) ? "headless" : "agent";
}
