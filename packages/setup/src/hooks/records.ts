import { existsSync } from "node:fs";
import { join } from "node:path";
import { type InstalledFile, InstalledFiles } from "@fleet/protocol";
import type { InstalledPlugin } from "@fleet/protocol/internal";
import { type FleetPaths, readJson, unlessUnavailable, writeUserFile } from "@fleet/system";
import { followLinks } from "../settings/file.js";
import type { Agent, HookFileTarget } from "./site.js";

export const recordsFile = (paths: FleetPaths): string => join(paths.hooks, "installed.json");

const parse = (paths: FleetPaths): InstalledFiles | undefined =>
  InstalledFiles.safeParse(readJson(recordsFile(paths))).data;

export const readRecords = (paths: FleetPaths): InstalledFile[] => parse(paths)?.files ?? [];

export const recordsAreDamaged = (paths: FleetPaths): boolean => existsSync(recordsFile(paths)) && !parse(paths);

export function writeRecords(paths: FleetPaths, files: InstalledFile[]): void {
  writeUserFile(recordsFile(paths), { ...parse(paths), files });
}

const targetOf = (path: string): string => unlessUnavailable(() => followLinks(path)) ?? path;

export const isRecordOf = (record: InstalledFile, { agent, file }: HookFileTarget): boolean =>
  record.tool === agent.name && targetOf(record.target) === targetOf(file);

/** The given sites, then the other files that install wrote for these agents. Each real file comes once. */
export function withRecordedSites(
  sites: HookFileTarget[],
  agents: Agent[],
  records: InstalledFile[],
): HookFileTarget[] {
  const all = [...sites];
  for (const record of records) {
    const agent = agents.find(({ name }) => name === record.tool);
    if (!agent || all.some((site) => isRecordOf(record, site))) continue;
    // A link may lead elsewhere by now.
    const file = targetOf(record.file) === record.target ? record.file : record.target;
    all.push({ agent, file, inRepo: record.inRepo });
  }
  return all;
}

export const readPluginRecords = (paths: FleetPaths): InstalledPlugin[] => parse(paths)?.plugins ?? [];

export function writePluginRecords(paths: FleetPaths, plugins: InstalledPlugin[]): void {
  writeUserFile(recordsFile(paths), { files: [], ...parse(paths), plugins });
}
