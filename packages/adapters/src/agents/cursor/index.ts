import { join } from "node:path";
import type { Adapter, ProcessRole } from "../../adapter.js";
import { argumentsOf, hasFlag, summarizeCall } from "../../helpers/index.js";
import type { Place } from "../../place.js";
import { normalize, recognizes } from "./normalize.js";

const folder = ({ home }: Place): string => join(home, ".cursor");

// Cursor's other command name, `agent`, is too common to identify it, so match the script's path.
const SCRIPT = /\/cursor-agent\/versions\/[^/]+\/index\.js$/;
const OTHER_COMMANDS = ["login", "logout", "status", "mcp", "update", "worker-server"];

function processRole(argv: readonly string[]): ProcessRole | undefined {
  const script = argv.slice(0, 3).findIndex((word) => SCRIPT.test(word));
  const args = script < 0 ? argumentsOf("cursor-agent", argv) : argv.slice(script + 1);
  if (!args || OTHER_COMMANDS.includes(args[0] ?? "")) return undefined;
  return hasFlag(args, "-p", "--print") ? "headless" : "agent";
}

const adapter: Adapter = {
  apiVersion: 1,
  name: "cursor",
  label: "Cursor",
  untested: true,
  program: "cursor-agent",
  folder,
  hooks: {
    file: (place) => join(folder(place), "hooks.json"),
    base: { version: 1 },
    // No hook that runs before a tool is installed, because Cursor blocks the call if it can't read the reply.
    events: [
      { name: "sessionStart", role: "turn" },
      { name: "beforeSubmitPrompt", role: "turn" },
      { name: "postToolUse" },
      { name: "postToolUseFailure" },
      { name: "afterAgentResponse" },
      { name: "stop", role: "turn" },
      { name: "sessionEnd", role: "turn" },
    ],
    entry: (command) => ({ command, timeout: 5 }),
  },
  normalize,
  recognizes,
  summarize: (toolName, input) => summarizeCall(toolName === "Shell" ? "Bash" : toolName, input),
  processRole,
};

export default adapter;
