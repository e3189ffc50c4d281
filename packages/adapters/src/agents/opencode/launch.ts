import { FleetError } from "@fleet/protocol";
import * as z from "zod";
import {
  endpointOf,
  hasFlag,
  KEY_VARIABLE,
  PROFILE_PROVIDER,
  parseJson,
  takeOption,
  withOptions,
  withText,
} from "../../helpers/index.js";
import type { Launcher, LaunchInput, Opening } from "../../launch.js";
import { isHeadless } from "./process.js";

const CONFIG = "OPENCODE_CONFIG_CONTENT";
const Config = z.looseObject({ provider: z.record(z.string(), z.unknown()).optional() });

/** The user's own inline settings stay, since they may hold permission rules. */
function inheritedConfig({ env, variables }: LaunchInput): z.infer<typeof Config> {
  const json = parseJson(env[CONFIG] || "{}");
  const config = json.ok && !variables[CONFIG] ? Config.safeParse(json.value).data : undefined;
  if (config) return config;
  throw new FleetError(`fleet can't add this profile's endpoint to ${CONFIG}.`, {
    hint: "Move those settings to opencode.json.",
  });
}

function configFor(input: LaunchInput, { baseUrl, model }: { baseUrl: string; model: string }): string {
  const inherited = inheritedConfig(input);
  const options = { baseURL: baseUrl, ...(input.key && { apiKey: `{env:${KEY_VARIABLE}}` }) };
  const own = { npm: "@ai-sdk/openai-compatible", options, models: { [model]: {} } };
  // OpenCode's small model writes the titles. Left unset, it would send the prompt to another provider.
  const small_model = `${PROFILE_PROVIDER}/${model}`;
  return JSON.stringify({ ...inherited, small_model, provider: { ...inherited.provider, [PROFILE_PROVIDER]: own } });
}

export const launch: Launcher = {
  recipe(input) {
    const { values, rest } = takeOption(input.args, "-m", "--model");
    const chosen = values.at(-1) ?? input.model;
    const endpoint = endpointOf("OpenCode", { ...input, model: chosen });
    const model = endpoint ? `${PROFILE_PROVIDER}/${endpoint.model}` : chosen;
    const added = [...(model ? ["--model", model] : []), ...(input.yolo && !hasFlag(rest, "--auto") ? ["--auto"] : [])];
    const args = withOptions(rest, added);
    if (!endpoint) return { args };
    return { args, set: { [CONFIG]: configFor(input, endpoint), [KEY_VARIABLE]: input.key }, unset: [KEY_VARIABLE] };
  },
  isHeadless,
};

export const opening: Opening = {
  withPrompt: (prompt) => withText("--prompt", prompt),
  resume: (id) => ["--session", id],
  fork: (id) => ["--session", id, "--fork"],
  yoloFlags: ["--auto"],
};
