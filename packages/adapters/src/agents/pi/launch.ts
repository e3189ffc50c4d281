import { join } from "node:path";
import { endpointOf, hasFlag, KEY_VARIABLE, PROFILE_PROVIDER, takeOption } from "../../helpers/index.js";
import type { Launcher, Opening } from "../../launch.js";
import { isHeadless } from "./process.js";

const PROVIDER_FILE = "provider.js";

function providerExtension(baseUrl: string, id: string, hasKey: boolean): string {
  const cost = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
  const model = { id, name: id, reasoning: false, input: ["text"], cost, contextWindow: 128_000, maxTokens: 16_384 };
  // Pi hides the models of a provider that has no key, so it gets a dummy one.
  const apiKey = hasKey ? `$${KEY_VARIABLE}` : "none";
  const provider = { baseUrl, api: "openai-completions", apiKey, models: [model] };
  return `export default (pi) => pi.registerProvider("${PROFILE_PROVIDER}", ${JSON.stringify(provider)});\n`;
}

// It has no permission prompts for `yolo` to turn off.
export const launch: Launcher = {
  recipe(input) {
    const { model, key, args, privateFolder } = input;
    const { values, rest } = takeOption(args, "--model");
    const endpoint = endpointOf("Pi", { ...input, model: values.at(-1) ?? model });
    if (!endpoint) return { args: [...(model && !hasFlag(args, "--model") ? ["--model", model] : []), ...args] };
    return {
      args: ["-e", join(privateFolder, PROVIDER_FILE), "--model", `${PROFILE_PROVIDER}/${endpoint.model}`, ...rest],
      set: { [KEY_VARIABLE]: key },
      unset: [KEY_VARIABLE],
      files: { [PROVIDER_FILE]: providerExtension(endpoint.baseUrl, endpoint.model, Boolean(key)) },
    };
  },
  isHeadless,
};

export const opening: Opening = {
  // An argument that starts with @ names a file.
  withPrompt: (prompt) => ["--", prompt.replace(/^@/, " @")],
  resume: (id) => ["--session", id],
  fork: (id) => ["--fork", id],
  yoloFlags: [],
};
