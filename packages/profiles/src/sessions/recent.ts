import { join } from "node:path";
import { ensureHome, type FleetPaths, readJson, unlessUnavailable, writeJson } from "@fleet/system";
import * as z from "zod";

const MOST_FOLDERS = 20;

const Recent = z.object({ agent: z.string().optional(), folders: z.array(z.string()) }).catch({ folders: [] });

const fileOf = (paths: FleetPaths): string => join(paths.home, "recent.json");

/** The agent or profile of the last new task, and the folders of the last ones, the latest first. */
export const recentChoices = (paths: FleetPaths): z.infer<typeof Recent> => Recent.parse(readJson(fileOf(paths)));

export function rememberChoices(paths: FleetPaths, agent: string, folder: string): void {
  const folders = [...new Set([folder, ...recentChoices(paths).folders])].slice(0, MOST_FOLDERS);
  ensureHome(paths);
  unlessUnavailable(() => writeJson(fileOf(paths), { agent, folders }));
}
