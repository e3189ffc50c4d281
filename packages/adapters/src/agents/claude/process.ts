import type { ProcessRole } from "../../adapter.js";
import { argumentsOf, hasFlag } from "../../helpers/index.js";

// The native installer names the binary after its version, and older npm releases run a script.
const OTHER_INSTALLS = /\/claude\/versions\/[\d.]+$|\/claude-code\/cli\.js$/;
export const OTHER_COMMANDS =
  /^(accept-program|agents|attach|auth|auto-mode|bg-pty-host|config|daemon|doctor|gateway|import|install|kill|logs|mcp|plugins?|purge|respawn|rm|setup-token|stop|ultrareview|update|upgrade)$/;

export const isHeadless = (args: readonly string[]): boolean => hasFlag(args, "-p", "--print");

const argumentsIn = (argv: readonly string[]): readonly string[] | undefined => {
  const at = argv.slice(0, 2).findIndex((word) => OTHER_INSTALLS.test(word));
  // Claude's background processes put their command into the program's name.
  return at >= 0
    ? argv.slice(at + 1)
    : argumentsOf("claude", [...(argv[0]?.split(/ (?=bg-)/) ?? []), ...argv.slice(1)]);
};

export function processRole(argv: readonly string[]): ProcessRole | undefined {
  const args = argumentsIn(argv);
  if (!args || OTHER_COMMANDS.test(args[0] ?? "")) return undefined;
  return isHeadless(args) ? "headless" : "agent";
}

export function attachesTo(argv: readonly string[]): string | undefined {
  const [command, id, more = "-"] = argumentsIn(argv) ?? [];
  return command === "attach" && more.startsWith("-") ? id : undefined;
}
