import { createHash } from "node:crypto";
import { basename } from "node:path";
import { FleetError, type InstalledFile } from "@fleet/protocol";
import type { HookOrigin, InstalledPlugin } from "@fleet/protocol/internal";
import { maskedDiff } from "../settings/diff.js";
import { checkWritable, contentOf, MARK, missingFolders, readSettings, type SettingsFile } from "../settings/file.js";
import { oldestVersion, type Program, versionNotes } from "./detect.js";
import { type Edit, UNKNOWN_ORIGIN, withHooks, withoutHooks, withStandby } from "./edit.js";
import { checkHookFile, findHandlers, type Handler, type HandlerContext, kindOf } from "./handlers.js";
import { isRecordOf, readRecords } from "./records.js";
import type { HookFileTarget, SettingsAgent, SetupContext } from "./site.js";

export interface Fault {
  message: string;
  hint: string | null;
}

/** What a plan does to one file. All of it may be shown to the user. */
export interface FileChange {
  tool: string;
  label: string;
  file: string;
  action: "create" | "update" | "delete" | "none";
  /** The hunks of a unified diff, with the user's own values masked. */
  diff: string;
  notes: string[];
  /** Why the file is left alone. */
  error: Fault | null;
}

/** The files of a plugin, or the one that lists it. */
export interface PluginWrite {
  /** What its record is filed under. */
  path: string;
  files: { before: SettingsFile; after: string | undefined }[];
  /** Null to forget it. */
  record: Omit<InstalledPlugin, "tool" | "path"> | null;
}

export interface Step {
  change: FileChange;
  site: HookFileTarget;
  /** Holds the user's settings in full. Missing where the file is left alone. */
  write?: {
    before: SettingsFile;
    after: string | undefined;
    /** What to remember of the file: null to forget it, undefined to leave its record as it is. */
    record: InstalledFile | null | undefined;
  };
  /** In place of `write`. */
  plugin?: PluginWrite;
}

export function faultOf(error: unknown): Fault {
  if (error instanceof FleetError) return { message: error.message, hint: error.hint ?? null };
  if (error instanceof Error && "syscall" in error) return { message: error.message, hint: null };
  throw error;
}

export const ownerOf = ({ paths, place }: SetupContext, { agent }: HookFileTarget<SettingsAgent>): HandlerContext => ({
  agent,
  script: paths.launcher,
  home: place.home,
});

function notesOn({ dropped }: Edit, before: string, owner: HandlerContext): string[] {
  const notes: string[] = [];
  const { label, hooks } = owner.agent;
  const kinds = findHandlers(before, owner).map(({ kind }) => kind);
  if (kinds.includes("old")) notes.push("The hooks of claude-code-fleet go.");
  for (const { event } of hooks.positional ? dropped.filter(({ later }) => later > 0) : []) {
    notes.push(`A hook of yours for ${event} moves up in its group, so ${label} will ask you to trust it again.`);
  }
  return notes;
}

type Editor = (
  before: SettingsFile,
  owner: HandlerContext,
) => Edit & { mark: string; record?: InstalledFile | null; notes?: string[] };

function planStep(context: SetupContext, site: HookFileTarget<SettingsAgent>, editor: Editor): Step {
  const { agent, file } = site;
  const { name: tool, label } = agent;
  const change: FileChange = { tool, label, file, action: "none", diff: "", notes: [], error: null };
  try {
    const owner = ownerOf(context, site);
    const before = readSettings(file);
    checkHookFile(before, agent);
    const edit = editor(before, owner);
    change.notes = edit.notes ?? [];
    const after = edit.text === undefined ? undefined : edit.mark + edit.text;
    if (after !== contentOf(before)) {
      const entries = JSON.stringify([
        agent.hooks.base,
        agent.hooks.standby,
        agent.hooks.events.map((event) => agent.hooks.entry("", event)),
      ]);
      const isShown = (value: string): boolean => entries.includes(`:"${value}"`) || !!kindOf(value, "", owner);
      change.action = before.text === undefined ? "create" : edit.text === undefined ? "delete" : "update";
      change.diff = maskedDiff(before.text ?? "", edit.text ?? "", isShown);
      checkWritable(before);
      change.notes.unshift(...notesOn(edit, before.text ?? "", owner));
    }
    return { change, site, write: { before, after, record: edit.record } };
  } catch (error) {
    return { change: { ...change, action: "none", error: faultOf(error) }, site };
  }
}

function recordOf({ paths }: SetupContext, site: HookFileTarget, { target }: SettingsFile): InstalledFile | undefined {
  const record = readRecords(paths).find((candidate) => isRecordOf(candidate, site));
  // If the path now links to another file, fleet didn't create that file or its folders, and must not delete them.
  return record?.target === target ? record : record && { ...record, created: false, folders: [] };
}

const digest = (text: string): string => createHash("sha256").update(text).digest("hex");

// A file that is named `fleet.*` counts as created by fleet, even without a record.
const unrecorded = ({ target }: SettingsFile): HookOrigin => ({
  ...UNKNOWN_ORIGIN,
  created: basename(target).startsWith("fleet."),
});

export function installStep(
  context: SetupContext,
  site: HookFileTarget<SettingsAgent>,
  programs: Program[],
  hasPlugin: boolean,
): Step {
  return planStep(context, site, (before, owner) => {
    const { agent, file, inRepo } = site;
    const known = recordOf(context, site, before);
    const version = oldestVersion(programs);
    const { origin, ...edit } = withHooks(before.text, owner, version, known ?? unrecorded(before));
    edit.text = withStandby(edit.text, owner, hasPlugin);
    const { target } = before;
    const folders = [...new Set([...(known?.folders ?? []), ...missingFolders(target)])];
    const present = findHandlers(edit.text, owner).map(({ event }) => event);
    const missing = agent.hooks.events.map(({ name }) => name).filter((name) => !present.includes(name));
    const mark = agent.hooks.byteOrderMark ? before.mark : "";
    const notes = versionNotes(agent, version, programs, missing);
    if (mark !== before.mark) notes.push(`The byte-order mark goes, as ${agent.label} ignores a file that has one.`);
    const markedDigest = mark === before.mark ? (known?.markedDigest ?? null) : digest(before.text ?? "");
    const lastSeen = edit.text === before.text ? (known?.version ?? null) : null;
    const record = { tool: agent.name, file, target, inRepo, version: version ?? lastSeen, folders };
    return { ...edit, mark, notes, record: { ...origin, ...record, markedDigest } };
  });
}

export function removeStep(
  context: SetupContext,
  site: HookFileTarget<SettingsAgent>,
  isMeant?: (handler: Handler) => boolean,
): Step {
  return planStep(context, site, (before, owner) => {
    const known = recordOf(context, site, before);
    const edit = withoutHooks(before.text, owner, known ?? unrecorded(before), isMeant);
    // Restore the byte-order mark only if the text is as before. It would make the agent ignore hooks added since.
    const isAsItWas = known?.markedDigest === digest(edit.text ?? "");
    return { ...edit, mark: isAsItWas ? MARK : before.mark, record: isMeant ? undefined : null };
  });
}
