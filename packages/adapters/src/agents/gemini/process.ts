import type { ProcessRole } from "../../adapter.js";
import { argumentsOf, hasFlag } from "../../helpers/index.js";

const OTHER_COMMANDS = ["mcp", "extensions", "extension", "skills", "skill", "hooks", "hook", "gemma", "models"];

export const isHeadless = (args: readonly string[]): boolean => hasFlag(args, "-p", "--prompt");

export function processRole(argv: readonly string[]): ProcessRole | undefined {
  const args = argumentsOf("gemini", argv);
  if (!args || OTHER_COMMANDS.includes(args[0] ?? "")) return undefined;
  return isHeadless(args) ? "headless" : "agent";
}
