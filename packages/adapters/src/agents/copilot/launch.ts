import * as z from "zod";
import { hasFlag } from "../../helpers/index.js";
import type { Launcher, Opening } from "../../launch.js";
import { isHeadless } from "./process.js";

export const launch: Launcher = {
  recipe({ key, yolo, variables, env, args, ...input }) {
    const model = variables.COPILOT_MODEL ?? input.model;
    const baseUrl = variables.COPILOT_PROVIDER_BASE_URL ?? input.baseUrl;
    return {
      args: [
        ...(model && !hasFlag(args, "--model") ? ["--model", model] : []),
        ...(yolo && !hasFlag(args, "--allow-all", "--yolo") ? ["--allow-all"] : []),
        ...args,
      ],
      set: {
        COPILOT_MODEL: model,
        ...(baseUrl
          ? { COPILOT_PROVIDER_BASE_URL: baseUrl, COPILOT_PROVIDER_API_KEY: key }
          : { COPILOT_GITHUB_TOKEN: key }),
      },
      unset: [
        // Among them are a token, a key command and headers, each of which beats the profile's key.
        ...Object.keys(env).filter((name) => name.startsWith("COPILOT_PROVIDER_")),
        // Offline, it can't reach GitHub's models.
        ...(baseUrl ? [] : ["COPILOT_OFFLINE"]),
      ],
    };
  },
  isHeadless,
};

const PermissionsChanged = z.object({
  type: z.literal("session.permissions_changed"),
  data: z.object({ allowAllPermissions: z.boolean() }),
});

export const opening: Opening = {
  withPrompt: (prompt) => [`--interactive=${prompt}`],
  resume: (id) => [`--resume=${id}`],
  yoloFlags: ["--allow-all", "--yolo", "--allow-all-tools"],
  yoloIn: (line) => PermissionsChanged.safeParse(line).data?.data.allowAllPermissions,
  ownVariables: /^COPILOT_(CLI|CLI_RESOLVED_DIST_DIR|LOADER_PID|AGENT_SESSION_ID)$/,
};
