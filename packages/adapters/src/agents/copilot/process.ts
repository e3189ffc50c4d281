import type { ProcessRole } from "../../adapter.js";
import { hasFlag, nativeArgumentsOf } from "../../helpers/index.js";

const OTHER_COMMANDS =
  /^(app|completion|config|help|init|instruction|login|lsp|mcp|memories|plugin|sandbox|sessions|skill|update|version|workflow)$/;

export const isHeadless = (args: readonly string[]): boolean => hasFlag(args, "-p", "--prompt");

export function processRole(argv: readonly string[]): ProcessRole | undefined {
  const args = nativeArgumentsOf("copilot", argv);
  if (!args || OTHER_COMMANDS.test(args[0] ?? "")) return undefined;
  return isHeadless(args) ? "headless" : "agent";
}
