import { FleetError } from "@fleet/protocol";
import * as z from "zod";
import { hasFlag, withText } from "../../helpers/index.js";
import type { Launcher, LaunchInput, Opening } from "../../launch.js";
import { hooks } from "./hooks.js";
import { isHeadless } from "./process.js";

const GOOGLE_URL = "https://generativelanguage.googleapis.com";
const BY_KEY = "gemini-api-key";
const PROJECT_SETTINGS = ".gemini/settings.json";
/** Without a key, Gemini CLI would send the one that it has stored, or one from a `.env` file. */
const NO_KEY = "none";

const Settings = z.object({ security: z.object({ auth: z.object({ selectedType: z.string() }) }) });

/**
 * Gemini CLI ignores the profile unless it signs in by API key. fleet can't choose that for one run: system settings
 * must belong to root, and GEMINI_CLI_AUTH_OVERRIDE ends up in the user's settings when the agent next saves them.
 */
function requireSignInByKey({ home, env, variables, readJson }: LaunchInput): void {
  const wayIn = (file: string) => Settings.safeParse(readJson(file)).data?.security.auth.selectedType;
  const userSettings = hooks.file({ home, env: { ...env, ...variables } });
  const files = wayIn(PROJECT_SETTINGS) ? [userSettings, PROJECT_SETTINGS] : [userSettings];
  const wrong = files.find((file) => wayIn(file) !== BY_KEY);
  if (!wrong) return;
  throw new FleetError("Gemini CLI is not set to sign in with an API key, so it would ignore this profile's.", {
    hint: `Set "security.auth.selectedType" to "${BY_KEY}" in ${wrong}.`,
  });
}

export const launch: Launcher = {
  recipe(input) {
    const { variables, yolo, args } = input;
    const model = variables.GEMINI_MODEL ?? input.model;
    const key = variables.GEMINI_API_KEY ?? input.key;
    const baseUrl = variables.GOOGLE_GEMINI_BASE_URL ?? input.baseUrl;
    const flags = [
      ...(model && !hasFlag(args, "--model", "-m") ? ["--model", model] : []),
      ...(yolo && !hasFlag(args, "--yolo", "-y", "--approval-mode") ? ["--yolo"] : []),
    ];
    if (!key && !baseUrl) return { args: [...flags, ...args], unset: ["GOOGLE_GEMINI_BASE_URL"] };
    requireSignInByKey(input);
    return {
      args: [...flags, ...args],
      // Each is given a value, because `.env` files fill in whatever is unset.
      set: {
        GEMINI_API_KEY: key || NO_KEY,
        GOOGLE_GEMINI_BASE_URL: baseUrl || GOOGLE_URL,
        GEMINI_CLI_CUSTOM_HEADERS: "",
      },
      unset: ["GOOGLE_API_KEY", "GOOGLE_GENAI_USE_VERTEXAI", "GOOGLE_GENAI_USE_GCA"],
    };
  },
  isHeadless,
};

export const opening: Opening = {
  withPrompt: (prompt) => withText("--prompt-interactive", prompt),
  resume: (id) => ["--resume", id],
  yoloFlags: ["--yolo", "-y", "--approval-mode=yolo"],
  ownVariables: /^GEMINI_CLI(_NO_RELAUNCH|_IN_SHELL)?$/,
};
