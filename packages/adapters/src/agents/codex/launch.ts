import * as z from "zod";
import { hasFlag, takeOption } from "../../helpers/index.js";
import type { Launcher, Opening } from "../../launch.js";
import { isHeadless } from "./process.js";

const PROVIDER = "fleet-profile";
const KEY_VARIABLE = "FLEET_API_KEY";
const OPENAI_URL = "https://api.openai.com/v1";
const YOLO = "--dangerously-bypass-approvals-and-sandbox";

/** Codex sends a custom provider only the key that its settings name, and never the user's login. */
function providerSettings(key: string | undefined, baseUrl: string | undefined): Record<string, string> {
  if (!key && !baseUrl) return { model_provider: "openai", openai_base_url: "" };
  return {
    model_provider: PROVIDER,
    [`model_providers.${PROVIDER}.name`]: PROVIDER,
    [`model_providers.${PROVIDER}.base_url`]: baseUrl || OPENAI_URL,
    ...(key && { [`model_providers.${PROVIDER}.env_key`]: KEY_VARIABLE }),
  };
}

export const launch: Launcher = {
  recipe({ model, yolo, variables, ...input }) {
    const key = variables.CODEX_API_KEY ?? variables.OPENAI_API_KEY ?? input.key;
    const settings = providerSettings(key, variables.OPENAI_BASE_URL ?? input.baseUrl);
    // The last `-c` for a setting wins, so the user's own go ahead of the profile's.
    const { values, rest } = takeOption(input.args, "-c", "--config");
    const overrides = [...values, ...Object.entries(settings).map(([name, text]) => `${name}=${JSON.stringify(text)}`)];
    // Codex refuses a flag that is given twice.
    const unlessGiven = (flags: string[], ...value: string[]): string[] =>
      hasFlag(rest, ...flags) ? [] : [...flags.slice(0, 1), ...value];
    return {
      args: [
        // Codex's shared daemon would use the key and variables of whoever started it, not the profile's.
        ...unlessGiven(["--no-daemon"]),
        ...(model ? unlessGiven(["--model", "-m"], model) : []),
        ...overrides.flatMap((override) => ["-c", override]),
        ...(yolo ? unlessGiven([YOLO, "--yolo"]) : []),
        ...rest,
      ],
      set: { [KEY_VARIABLE]: key },
      unset: [KEY_VARIABLE, "CODEX_API_KEY", "OPENAI_API_KEY", "OPENAI_BASE_URL"],
    };
  },
  isHeadless,
  // Such a setting takes the name of a variable, not its value.
  plainSettings: /env_key$/,
};

const TurnContext = z.object({ type: z.literal("turn_context"), payload: z.object({ approval_policy: z.unknown() }) });

export const opening: Opening = {
  withPrompt: (prompt) => ["--", prompt],
  resume: (id) => ["resume", id],
  fork: (id) => ["fork", id],
  yoloFlags: [YOLO, "--yolo"],
  yoloIn(line) {
    const settings = TurnContext.safeParse(line).data?.payload;
    return settings && settings.approval_policy === "never";
  },
  promptFlags: ["--ask-for-approval=on-request", "--sandbox=workspace-write"],
  ownVariables: /^CODEX_(THREAD_ID|SESSION_ID|TOOL_CALL_ID|CI)$/,
};
