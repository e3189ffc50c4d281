import type { UserStep } from "@fleet/adapters";
import { FleetError } from "@fleet/protocol";
import { knownLinesDiff } from "../settings/diff.js";
import { checkWritable, contentOf, missingFolders, readSettings, type SettingsFile } from "../settings/file.js";
import { type FileChange, faultOf, type Step } from "./change.js";
import { UNKNOWN_ORIGIN } from "./edit.js";
import { extensionText, isFleetExtension, pathsAsIn } from "./extension-text.js";
import { isRecordOf, readRecords } from "./records.js";
import type { ExtensionAgent, HookFileTarget, SetupContext } from "./site.js";

/** `stale`: fleet's, but edited, or of another release or fleet folder. */
export type ExtensionState = "absent" | "foreign" | "stale" | "current";

const textFor = ({ paths }: SetupContext, { name, hooks }: ExtensionAgent, installed?: string): string =>
  extensionText(pathsAsIn(installed, paths), name, hooks.source);

export function extensionState(context: SetupContext, agent: ExtensionAgent, { text }: SettingsFile): ExtensionState {
  if (text === undefined) return "absent";
  if (!isFleetExtension(text)) return "foreign";
  return text === textFor(context, agent, text) ? "current" : "stale";
}

export const nameTaken = (file: string): UserStep => ({
  problem: `${file} is not fleet's`,
  remedy: "Give it another name, then run `fleet hooks install`.",
});

/** Plans to write or delete an agent's extension. A file of that name that isn't fleet's is left alone. */
export function extensionStep(
  context: SetupContext,
  site: HookFileTarget<ExtensionAgent>,
  kind: "install" | "remove",
): Step {
  const { agent, file, inRepo } = site;
  const { name: tool, label } = agent;
  const change: FileChange = { tool, label, file, action: "none", diff: "", notes: [], error: null };
  try {
    const before = readSettings(file);
    const isForeign = extensionState(context, agent, before) === "foreign";
    if (isForeign && kind === "remove")
      return { change, site, write: { before, after: contentOf(before), record: null } };
    if (isForeign) {
      const { problem, remedy } = nameTaken(file);
      throw new FleetError(`${problem}, so it was left alone.`, { hint: remedy });
    }
    const text = textFor(context, agent, before.text);
    const after = kind === "install" ? text : undefined;
    if (after !== contentOf(before)) {
      change.action = before.text === undefined ? "create" : after === undefined ? "delete" : "update";
      change.diff = knownLinesDiff(before.text ?? "", after ?? "", text);
      checkWritable(before);
    }
    const { target } = before;
    const known = readRecords(context.paths).find((record) => isRecordOf(record, site) && record.target === target);
    const folders = [...new Set([...(known?.folders ?? []), ...missingFolders(target)])];
    const origin = { ...UNKNOWN_ORIGIN, created: true, version: null, markedDigest: null };
    const record = kind === "install" ? { ...origin, tool, file, target, inRepo, folders } : null;
    return { change, site, write: { before, after, record } };
  } catch (error) {
    return { change: { ...change, action: "none", error: faultOf(error) }, site };
  }
}
