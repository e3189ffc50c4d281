import type { ProcessRole } from "../../adapter.js";
import { nativeArgumentsOf, optionsIn } from "../../helpers/index.js";

const OTHER_COMMANDS = [
  "login",
  "logout",
  "mcp",
  "mcp-server",
  "sandbox",
  "debug",
  "apply",
  "cloud",
  "features",
  "completion",
];

export const isHeadless = (args: readonly string[]): boolean =>
  optionsIn(args).some((word) => ["exec", "e", "review"].includes(word));

export function processRole(argv: readonly string[]): ProcessRole | undefined {
  const args = nativeArgumentsOf("codex", argv);
  if (!args || OTHER_COMMANDS.includes(args[0] ?? "")) return undefined;
  if (args.includes("app-server")) return "shared";
  return isHeadless(args) ? "headless" : "agent";
}
