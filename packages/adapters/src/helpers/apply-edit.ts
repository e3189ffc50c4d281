import type { FileChange } from "@fleet/protocol";
import { applyReplacement, type EditedText } from "./file-changes.js";
import { applyPatchSection } from "./patch-format.js";

/** `applyEdit` for an agent that replaces text or applies patches, depending on its model. */
export const applyReplacementOrPatch = (change: FileChange, text: string): EditedText | undefined =>
  (change.edit === undefined ? applyPatchSection : applyReplacement)(change, text);
