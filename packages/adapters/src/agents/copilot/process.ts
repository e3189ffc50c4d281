import type { ProcessRole } from "../../adapter.js";
import { hasFlag, nativeArgumentsOf } from "../../helpers/index.js";

const OTHER_COMMANDS = ["login", "help", "update", "mcp", "plugin", "init", "version"];

export const isHeadless = (args: readonly string[]): boolean => hasFlag(args, "-p", "--prompt");

export function processRole(argv: readonly string[]): ProcessRole | undefined {
  const args = nativeArgumentsOf("copilot", argv);
  if (!args || OTHER_COMMANDS.includes(args[0] ?? "")) return undefined;
  return isHeadless(args) ? "headless" : "agent";
}
