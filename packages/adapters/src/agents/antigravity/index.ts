import { join } from "node:path";
import type { Adapter, ProcessRole } from "../../adapter.js";
import { argumentsOf, hasFlag } from "../../helpers/index.js";
import type { Place } from "../../place.js";
import { normalize, summarize } from "./normalize.js";

// Gemini CLI also creates `~/.gemini`, so only this subfolder shows that Antigravity is installed.
const folder = ({ home }: Place): string => join(home, ".gemini/config");

function processRole(argv: readonly string[]): ProcessRole | undefined {
  const args = argumentsOf("agy", argv);
  return args && (hasFlag(args, "-p", "--print") ? "headless" : "agent");
}

const adapter: Adapter = {
  apiVersion: 1,
  name: "antigravity",
  label: "Antigravity",
  untested: true,
  program: "agy",
  folder,
  hooks: {
    file: (place) => join(folder(place), "hooks.json"),
    key: "fleet",
    // Not PreToolUse: it denies the call on any fault, and has no reply that means "no opinion".
    events: [{ name: "PreInvocation" }, { name: "PostToolUse" }, { name: "Stop", role: "turn" }],
    entry(command, { name }) {
      const handler = { type: "command", command, timeout: 5 };
      return name === "PostToolUse" ? { matcher: "*", hooks: [handler] } : handler;
    },
  },
  normalize,
  summarize,
  processRole,
};

export default adapter;
