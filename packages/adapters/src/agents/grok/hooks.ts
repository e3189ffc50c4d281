import { join } from "node:path";
import { forbiddenInToml } from "../../helpers/index.js";
import type { HookSetup } from "../../hook-setup.js";
import type { Place } from "../../place.js";
import { QUESTION_TOOL } from "./tools.js";

export const folder = ({ home, env }: Place): string => env.GROK_HOME || join(home, ".grok");

export const hooks: HookSetup = {
  file: (place) => join(folder(place), "hooks", "fleet.json"),
  events: [
    { name: "SessionStart", role: "turn" },
    { name: "UserPromptSubmit", role: "turn" },
    { name: "PreToolUse", asksWith: [QUESTION_TOOL] },
    { name: "PostToolUse" },
    { name: "PostToolUseFailure" },
    { name: "PermissionDenied" },
    { name: "Notification", role: "turn" },
    { name: "SubagentStart" },
    { name: "SubagentStop" },
    { name: "Stop", role: "turn" },
    { name: "StopFailure", role: "turn" },
    { name: "StopCancelled", role: "turn" },
    { name: "SessionEnd", role: "turn" },
  ],
  entry: (command) => ({ hooks: [{ type: "command", command, timeout: 5 }] }),
  userSteps: (installed) =>
    forbiddenInToml(
      ["/etc/grok", folder(installed)].flatMap((each) => [
        join(each, "requirements.toml"),
        join(each, "managed_config.toml"),
      ]),
      installed.read,
    ),
};
