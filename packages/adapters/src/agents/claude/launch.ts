import { FleetError } from "@fleet/protocol";
import * as z from "zod";
import { parseJson, takeOption } from "../../helpers/index.js";
import type { Launcher, LaunchInput, Opening } from "../../launch.js";
import { isHeadless, OTHER_COMMANDS } from "./process.js";

const YOLO = "--dangerously-skip-permissions";
const SETTINGS_FILE = "settings.json";
/** Without a token, Claude Code sends the user's login to whatever URL it has. */
const PLACEHOLDER_TOKEN = "no-key";

/** What chooses the endpoint, or is sent to it as a credential. */
const ROUTING = [
  "ANTHROPIC_BASE_URL",
  "ANTHROPIC_AUTH_TOKEN",
  "ANTHROPIC_API_KEY",
  "ANTHROPIC_CUSTOM_HEADERS",
  "ANTHROPIC_UNIX_SOCKET",
  "CLAUDE_CODE_API_KEY_FILE_DESCRIPTOR",
  ...["BEDROCK", "VERTEX", "FOUNDRY", "MANTLE", "GATEWAY", "ANTHROPIC_AWS", "ANTHROPIC_GOOGLE_CLOUD"].map(
    (provider) => `CLAUDE_CODE_USE_${provider}`,
  ),
];
/** Variables that name models. The user's values are valid only at the user's own endpoint. */
const MODELS = [
  "ANTHROPIC_MODEL",
  "ANTHROPIC_SMALL_FAST_MODEL",
  "CLAUDE_CODE_SUBAGENT_MODEL",
  ...["FABLE", "OPUS", "SONNET", "HAIKU"].map((family) => `ANTHROPIC_DEFAULT_${family}_MODEL`),
];

const Settings = z.looseObject({ env: z.record(z.string(), z.unknown()).optional() });

function settingsIn(value: string, { readJson }: LaunchInput): z.infer<typeof Settings> {
  const isInline = value.trimStart().startsWith("{");
  const parsed = isInline ? parseJson(value) : { ok: true, value: readJson(value) };
  const settings = parsed.ok ? Settings.safeParse(parsed.value).data : undefined;
  if (settings) return settings;
  throw new FleetError(`--settings has no settings that fleet can read${isInline ? "" : ` in ${value}`}.`, {
    hint: "Give it a JSON object, or the path of a file that holds one.",
    exitCode: 2,
  });
}

export const launch: Launcher = {
  // The user's settings files beat the environment, and only `--settings` beats them.
  recipe(input) {
    const { variables, yolo, privateFolder } = input;
    const model = variables.ANTHROPIC_MODEL ?? input.model;
    const baseUrl = variables.ANTHROPIC_BASE_URL ?? input.baseUrl;
    const key = variables.ANTHROPIC_API_KEY ? undefined : input.key;
    const token =
      variables.ANTHROPIC_AUTH_TOKEN || key || (baseUrl && !variables.ANTHROPIC_API_KEY && PLACEHOLDER_TOKEN);
    const blanked = [...ROUTING, ...(baseUrl ? [...MODELS, "CLAUDE_CODE_OAUTH_TOKEN"] : [])];
    const own = { ...(baseUrl && { ANTHROPIC_BASE_URL: baseUrl }), ...(token && { ANTHROPIC_AUTH_TOKEN: token }) };

    // Only the last `--settings` counts, so the user's are merged with the profile's in one file. The profile wins.
    const { values, rest } = takeOption(input.args, "--settings");
    const given = values.at(-1);
    const theirs = given === undefined ? {} : settingsIn(given, input);
    const env = { ...theirs.env, ...Object.fromEntries(blanked.map((name) => [name, ""])), ...variables, ...own };
    return {
      args: [
        ...["--settings", `${privateFolder}/${SETTINGS_FILE}`],
        ...(model ? ["--model", model] : []),
        ...(yolo ? [YOLO] : []),
        ...rest,
      ],
      set: own,
      unset: blanked,
      files: { [SETTINGS_FILE]: JSON.stringify({ ...theirs, apiKeyHelper: "", env }) },
    };
  },
  isHeadless,
};

export const opening: Opening = {
  // Even after `--`, a subcommand's name would run that subcommand.
  withPrompt: (prompt) => ["--", OTHER_COMMANDS.test(prompt) ? `${prompt} ` : prompt],
  resume: (id) => ["--resume", id],
  fork: (id) => ["--resume", id, "--fork-session"],
  yoloFlags: [YOLO, "--permission-mode=bypassPermissions"],
  ownVariables: /^(CLAUDECODE|CLAUDE_PID|CLAUDE_CODE_(ENTRYPOINT|CHILD_\w+|SESSION_\w+|MESSAGING_\w+))$/,
};
