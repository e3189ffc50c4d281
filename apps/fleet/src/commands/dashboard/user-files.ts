import { ConfigFile } from "@fleet/protocol";
import { DraftsFile } from "@fleet/protocol/internal";
import { readUserFile, writeUserFile } from "@fleet/system";
import type { DraftStorage } from "@fleet/tui";
import { paths } from "../../shared/context.js";

export const drafts: DraftStorage = {
  read: () => readUserFile(paths.drafts, DraftsFile),
  write: (saved) => writeUserFile(paths.drafts, saved),
};

export function advances(): boolean {
  try {
    return readUserFile(paths.config, ConfigFile).dashboard.advance;
  } catch {
    // The answer has been sent, and must not seem to have failed. Doctor reports the file.
    return false;
  }
}
