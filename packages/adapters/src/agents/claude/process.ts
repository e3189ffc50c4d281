import type { ProcessRole } from "../../adapter.js";
import { argumentsOf, hasFlag } from "../../helpers/index.js";

// The native installer names the binary after its version, and older npm releases run a script.
const OTHER_INSTALLS = /\/claude\/versions\/[\d.]+$|\/claude-code\/cli\.js$/;
const OTHER_COMMANDS = ["agents", "auth", "config", "doctor", "install", "mcp", "plugin", "setup-token", "update"];

export const isHeadless = (args: readonly string[]): boolean => hasFlag(args, "-p", "--print");

export function processRole(argv: readonly string[]): ProcessRole | undefined {
  const args = argv.slice(0, 2).some((word) => OTHER_INSTALLS.test(word)) ? argv : argumentsOf("claude", argv);
  if (!args || OTHER_COMMANDS.includes(args[0] ?? "")) return undefined;
  return isHeadless(args) ? "headless" : "agent";
}
