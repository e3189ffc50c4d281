import { join } from "node:path";
import { hasFlag } from "../../helpers/index.js";
import type { Launcher, Opening } from "../../launch.js";
import { isHeadless } from "./process.js";

const XAI_URL = "https://api.x.ai/v1";
/** With no key at all, Grok asks the user to sign in. */
const NO_KEY = "no-key";
const NO_LOGIN = "auth.json";
const CREDENTIALS = [
  "XAI_API_KEY",
  "GROK_CODE_XAI_API_KEY",
  "GROK_DEPLOYMENT_KEY",
  "GROK_AUTH",
  "GROK_AUTH_PROVIDER_COMMAND",
];
const ENDPOINTS = ["GROK_MODELS_BASE_URL", "GROK_MODELS_LIST_URL"];

export const launch: Launcher = {
  recipe({ model, yolo, variables, privateFolder, ...input }) {
    const key = variables.XAI_API_KEY ?? input.key;
    const baseUrl = variables.GROK_MODELS_BASE_URL ?? input.baseUrl;
    const args = [
      ...(model && !hasFlag(input.args, "-m", "--model") ? ["--model", model] : []),
      ...(yolo && !hasFlag(input.args, "--always-approve", "--yolo") ? ["--always-approve"] : []),
      ...input.args,
    ];
    if (!key && !baseUrl) return { args, unset: ["XAI_API_KEY", "GROK_CODE_XAI_API_KEY", ...ENDPOINTS] };
    return {
      args,
      set: {
        XAI_API_KEY: key || NO_KEY,
        GROK_MODELS_BASE_URL: baseUrl || XAI_URL,
        // Otherwise Grok asks its own default model for a session title, and the endpoint may not have that model.
        GROK_SESSION_SUMMARY_MODEL: baseUrl && model,
        // A stored login beats a key, so Grok is shown an empty one.
        GROK_AUTH_PATH: join(privateFolder, NO_LOGIN),
      },
      unset: [...CREDENTIALS, ...ENDPOINTS],
      files: { [NO_LOGIN]: "{}" },
    };
  },
  isHeadless,
};

export const opening: Opening = {
  withPrompt: (prompt) => ["--", prompt],
  resume: (id) => ["--resume", id],
  fork: (id) => ["--resume", id, "--fork-session"],
  yoloFlags: ["--always-approve", "--yolo"],
  ownVariables: /^GROK_SESSION_ID$/,
};
