import { join } from "node:path";
import * as z from "zod";
import type { Evidence } from "../../evidence.js";
import { ASKS_FOR_TRUST, foldersAbove, lenient, trustDialog } from "../../helpers/index.js";

const State = z.object({
  hasCompletedOnboarding: z.literal(true),
  projects: z.record(z.string(), z.object({ hasTrustDialogAccepted: lenient(z.boolean()) })).default({}),
});

/** Claude Code writes its status file as soon as the folder is trusted, so one that has none is still asking. */
export const startDialog: Evidence["startDialog"] = ({ cwd, place, screen }, files) => {
  if (screen !== undefined) return trustDialog({ screen });
  const state = State.safeParse(files.json(join(place.env.CLAUDE_CONFIG_DIR || place.home, ".claude.json"))).data;
  const isTrusted = foldersAbove(cwd).some((folder) => state?.projects[folder]?.hasTrustDialogAccepted);
  return state && !isTrusted ? ASKS_FOR_TRUST : undefined;
};
