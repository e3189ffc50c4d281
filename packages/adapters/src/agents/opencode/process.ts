import type { ProcessRole } from "../../adapter.js";
import { nativeArgumentsOf, optionsIn } from "../../helpers/index.js";

const SERVERS = ["serve", "web", "acp"];
// `attach` is only a client: its sessions run in a server process.
const OTHER_COMMANDS =
  "attach completion mcp debug providers auth agent upgrade uninstall models stats export import github session plugin plug db".split(
    " ",
  );

export const isHeadless = (args: readonly string[]): boolean => optionsIn(args).includes("run");

export function processRole(argv: readonly string[]): ProcessRole | undefined {
  const args = nativeArgumentsOf("opencode", argv);
  if (!args || OTHER_COMMANDS.includes(args[0] ?? "")) return undefined;
  if (SERVERS.includes(args[0] ?? "")) return "shared";
  return isHeadless(args) ? "headless" : "agent";
}
