import { join } from "node:path";
import * as z from "zod";
import type { HookSetup, InstalledHooks, UserStep } from "../../hook-setup.js";
import type { Place } from "../../place.js";
import { DIALOG_TOOLS } from "./tools.js";

export const folder = ({ home, env }: Place): string => env.COPILOT_HOME || join(home, ".copilot");

const REPO_FILE = ".github/hooks/fleet.json";
const HooksOff = z.object({ disableAllHooks: z.literal(true) });

// The same switch in the user's own settings.json leaves hook files running, so it is not reported.
function userSteps({ file, readJson }: InstalledHooks): UserStep[] {
  const repoSettings = file.endsWith(`/${REPO_FILE}`) ? ["settings.json", "settings.local.json"] : [];
  return [file, ...repoSettings.map((name) => join(file, "..", "..", "copilot", name))]
    .filter((path) => HooksOff.safeParse(readJson(path)).success)
    .map((path) => ({ problem: "fleet's hooks are switched off", remedy: `Remove "disableAllHooks" from ${path}.` }));
}

export const hooks: HookSetup = {
  file: (place) => join(folder(place), "hooks", "fleet.json"),
  repoFile: REPO_FILE,
  base: { version: 1 },
  // Not permissionRequest: it also fires for calls that need no approval, and its answer overrides the user's rules.
  events: [
    { name: "sessionStart", role: "turn" },
    { name: "userPromptSubmitted", role: "turn" },
    { name: "preToolUse", asksWith: [...DIALOG_TOOLS.keys()] },
    { name: "postToolUse" },
    { name: "postToolUseFailure" },
    { name: "notification", role: "turn" },
    { name: "subagentStart" },
    { name: "subagentStop" },
    { name: "agentStop", role: "turn" },
    { name: "sessionEnd", role: "turn" },
  ],
  entry: (command) => ({ type: "command", bash: command, timeoutSec: 5 }),
  userSteps,
};
