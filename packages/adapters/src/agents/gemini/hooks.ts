import { join } from "node:path";
import * as z from "zod";
import { lenient } from "../../helpers/index.js";
import type { HookSetup, InstalledHooks, UserStep } from "../../hook-setup.js";
import type { Place } from "../../place.js";
import { QUESTION_TOOL } from "./tools.js";

export const folder = ({ home, env }: Place): string => join(env.GEMINI_CLI_HOME || home, ".gemini");

/** Without a name, the status line shows the whole command while it runs. */
const HOOK_NAME = "fleet";
const TIMEOUT_MS = 5000;

const Settings = z.object({
  hooksConfig: z.object({ enabled: lenient(z.boolean()), disabled: lenient(z.array(z.unknown())) }),
});

function userSteps({ file, settings }: InstalledHooks): UserStep[] {
  const config = Settings.safeParse(settings).data?.hooksConfig;
  const problem = "fleet's hooks are switched off";
  if (config?.enabled === false) return [{ problem, remedy: `Remove "hooksConfig.enabled" from ${file}.` }];
  if (!config?.disabled?.includes(HOOK_NAME)) return [];
  return [{ problem, remedy: `Remove "${HOOK_NAME}" from "hooksConfig.disabled" in ${file}.` }];
}

export const hooks: HookSetup = {
  file: (place) => join(folder(place), "settings.json"),
  comments: true,
  events: [
    { name: "SessionStart", role: "turn" },
    { name: "BeforeAgent", role: "turn" },
    { name: "BeforeTool", asksWith: [QUESTION_TOOL] },
    { name: "Notification", role: "turn" },
    { name: "AfterTool" },
    { name: "AfterAgent", role: "turn" },
    { name: "SessionEnd", role: "turn" },
  ],
  entry: (command) => ({ hooks: [{ type: "command", name: HOOK_NAME, command, timeout: TIMEOUT_MS }] }),
  userSteps,
};
