import type { ProcessRole } from "../../adapter.js";
import { hasFlag, nativeArgumentsOf } from "../../helpers/index.js";

const OTHER_COMMANDS =
  /^(agent|clone|completions|cursor-worker|doctor|du|export|help|inspect|leader|login|logout|mcp|memory|models|plugin|sessions|setup|trace|update|usage|version|worktree|wrap)$/;

export const isHeadless = (args: readonly string[]): boolean =>
  hasFlag(args, "-p", "--single", "--prompt-file", "--prompt-json");

export function processRole(argv: readonly string[]): ProcessRole | undefined {
  // In a sandbox it starts itself again, under its file's own name.
  const program = (argv[0] ?? "").replace(/-(native|\d[\d.]*)$/, "");
  const args = nativeArgumentsOf("grok", [program, ...argv.slice(1)]);
  if (args?.[0] === "agent" && args.includes("leader")) return "shared";
  if (!args || OTHER_COMMANDS.test(args[0] ?? "")) return undefined;
  return isHeadless(args) ? "headless" : "agent";
}
