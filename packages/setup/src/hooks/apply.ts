import { randomUUID } from "node:crypto";
import { mkdirSync, rmdirSync } from "node:fs";
import { basename, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { installRuntime } from "@fleet/hook-client/internal";
import { FleetError } from "@fleet/protocol";
import { ensureHome, type FleetPaths, replaceFile, unlessUnavailable, whileLocked } from "@fleet/system";
import { contentOf, readSettings, type SettingsFile, writeSettings } from "../settings/file.js";
import { type FileChange, faultOf, type PluginWrite, type Step } from "./change.js";
import type { HookPlan } from "./plan.js";
import { isRecordOf, readPluginRecords, readRecords, writePluginRecords, writeRecords } from "./records.js";
import type { SetupContext } from "./site.js";

export interface AppliedChange extends FileChange {
  /** A copy of the file as it was. */
  backup: string | null;
}

function backUp(paths: FleetPaths, tool: string, { path, mark, text }: SettingsFile): string | null {
  if (text === undefined) return null;
  const time = new Date().toISOString().replace(/[-:]/g, "");
  const backup = join(paths.backups, `${time}-${tool}-${randomUUID().slice(0, 4)}-${basename(path)}`);
  try {
    mkdirSync(paths.backups, { recursive: true, mode: 0o700 });
    replaceFile(backup, mark + text, { mode: 0o600 });
  } catch (cause) {
    throw new FleetError(`${path} was left alone, because no backup can be saved in ${paths.backups}.`, {
      hint: "Check that folder's permissions and free space.",
      cause,
    });
  }
  return backup;
}

/** `rmdir` fails on a folder that has other files in it by now, so that folder stays. */
function removeFolders(records: readonly { folders: string[] }[]): void {
  const deepestFirst = records.flatMap(({ folders }) => folders).sort((a, b) => b.length - a.length);
  for (const folder of deepestFirst) unlessUnavailable(() => rmdirSync(folder));
}

function applyPlugin(paths: FleetPaths, change: FileChange, { path, files, record }: PluginWrite): AppliedChange {
  const { tool } = change;
  const records = readPluginRecords(paths);
  const mine = records.filter((each) => each.tool === tool && each.path === path);
  const wanted = [...records.filter((each) => !mine.includes(each)), ...(record ? [{ ...record, tool, path }] : [])];
  let backup: string | null = null;
  try {
    if (record && !isDeepStrictEqual(mine, wanted.slice(-1))) writePluginRecords(paths, wanted);
    for (const { before, after } of files) {
      if (after === contentOf(before) || after === contentOf(readSettings(before.path))) continue;
      if (before.path === change.file) backup = backUp(paths, tool, before);
      writeSettings(before, after, false);
    }
    if (!record && mine.length > 0) {
      removeFolders(mine);
      writePluginRecords(paths, wanted);
    }
    return { ...change, backup };
  } catch (error) {
    return { ...change, action: "none", diff: "", notes: [], error: faultOf(error), backup };
  }
}

function applyStep(paths: FleetPaths, { change, site, write, plugin }: Step): AppliedChange {
  if (plugin) return applyPlugin(paths, change, plugin);
  if (!write) return { ...change, backup: null };
  const { before, after, record } = write;
  const records = readRecords(paths);
  const mine = records.filter((candidate) => isRecordOf(candidate, site));
  const others = records.filter((candidate) => !mine.includes(candidate));
  let backup: string | null = null;
  try {
    // Write the record first, so that there is never a hook that `fleet hooks remove` doesn't know of.
    if (record && !isDeepStrictEqual(mine, [record])) writeRecords(paths, [...others, record]);
    // Another run of fleet may have made the very same change since the plan.
    if (change.action !== "none" && contentOf(readSettings(before.path)) !== after) {
      backup = backUp(paths, change.tool, before);
      // A new file in a repository is meant to be shared. The user's own is made private, as it may later hold keys.
      writeSettings(before, after, site.inRepo);
    }
    if (record === null && mine.length > 0) {
      removeFolders(mine);
      writeRecords(paths, others);
    }
    return { ...change, backup };
  } catch (error) {
    if (record && !isDeepStrictEqual(readRecords(paths), records)) writeRecords(paths, records);
    return { ...change, action: "none", diff: "", notes: [], error: faultOf(error), backup };
  }
}

/** Makes the plan's changes. A file that fails gets an `error`, and the others go ahead. */
export async function applyPlan({ paths, runtime }: SetupContext, plan: HookPlan): Promise<AppliedChange[]> {
  const hasWork = ({ change, site, write, plugin }: Step): boolean =>
    plugin !== undefined ||
    (write !== undefined &&
      (plan.kind === "install" || change.action !== "none" || readRecords(paths).some((own) => isRecordOf(own, site))));
  if (!plan.steps.some(hasWork)) return plan.steps.map(({ change }) => ({ ...change, backup: null }));
  ensureHome(paths);
  return whileLocked(join(paths.locks, "hooks"), "the hooks", () => {
    if (plan.kind === "install") installRuntime(paths, runtime);
    // A plugin is removed first, since its folder lies within one that goes with the hooks.
    const early = plan.steps.filter(({ plugin }) => plugin && plan.kind === "remove");
    const applied = new Map(early.map((step) => [step, applyStep(paths, step)]));
    return plan.steps.map((step) => applied.get(step) ?? applyStep(paths, step));
  });
}
