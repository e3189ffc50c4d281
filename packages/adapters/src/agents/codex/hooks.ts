import { join } from "node:path";
import { REQUEST_TIMEOUT_SECONDS } from "../../helpers/index.js";
import type { HookSetup } from "../../hook-setup.js";
import type { Place } from "../../place.js";
import { ASYNC_QUESTION_TOOL, QUESTION_TOOL } from "./tools.js";
import { userSteps } from "./trust.js";

export const folder = ({ home, env }: Place): string => env.CODEX_HOME || join(home, ".codex");

// The most that Codex allows for SessionEnd without a warning.
const TIMEOUT_SECONDS = 3;

export const hooks: HookSetup = {
  file: (place) => join(folder(place), "hooks.json"),
  positional: true,
  events: [
    { name: "SessionStart", role: "turn" },
    { name: "UserPromptSubmit", role: "turn" },
    { name: "PreModelRequest" },
    { name: "PreToolUse", asksWith: [QUESTION_TOOL, ASYNC_QUESTION_TOOL] },
    { name: "PermissionRequest", role: "request" },
    { name: "PostToolUse" },
    { name: "SubagentStart" },
    { name: "SubagentStop", role: "turn" },
    { name: "Stop", role: "turn" },
    { name: "Interrupt", role: "turn" },
    { name: "SessionEnd", role: "turn" },
  ],
  entry: (command, { role }) => ({
    hooks: [{ type: "command", command, timeout: role === "request" ? REQUEST_TIMEOUT_SECONDS : TIMEOUT_SECONDS }],
  }),
  userSteps,
};
