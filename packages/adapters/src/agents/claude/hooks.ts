import { join } from "node:path";
import { REQUEST_TIMEOUT_SECONDS } from "../../helpers/index.js";
import type { HookSetup } from "../../hook-setup.js";
import type { Place } from "../../place.js";
import { userSteps } from "./policy.js";

export const folder = ({ home, env }: Place): string => env.CLAUDE_CONFIG_DIR || join(home, ".claude");

// Claude Code opens a blocking dialog for an unknown event, so `since` is the oldest version seen to accept it.
const OLDEST_TRIED = "2.1.296";

export const hooks: HookSetup = {
  file: (place) => join(folder(place), "settings.json"),
  byteOrderMark: true,
  events: [
    { name: "SessionStart", role: "turn" },
    { name: "UserPromptSubmit", role: "turn" },
    { name: "PreToolUse", inPlugin: true },
    { name: "PermissionRequest", role: "request", since: OLDEST_TRIED },
    { name: "PostToolUse", inPlugin: true },
    { name: "PostToolUseFailure", since: OLDEST_TRIED, inPlugin: true },
    { name: "PostToolBatch", since: OLDEST_TRIED, inPlugin: true },
    { name: "Notification", role: "turn" },
    { name: "Elicitation", role: "turn", since: OLDEST_TRIED },
    { name: "ElicitationResult", since: OLDEST_TRIED },
    { name: "SubagentStart", since: OLDEST_TRIED },
    { name: "SubagentStop" },
    { name: "Stop", role: "turn" },
    { name: "StopFailure", role: "turn", since: OLDEST_TRIED },
    { name: "Interrupt", role: "turn", since: "2.1.358" },
    { name: "SessionEnd", role: "turn" },
  ],
  entry: (command, { role }) => ({
    hooks: [{ type: "command", command, timeout: role === "request" ? REQUEST_TIMEOUT_SECONDS : 5 }],
  }),
  // No tool has this name, so Claude Code starts no process. Grok knows no `if`.
  standby: { key: "if", value: "ReportedByFleetMod" },
  userSteps,
};
