import { randomBytes } from "node:crypto";
import { WebFile } from "@fleet/protocol";
import { ensureHome, type FleetPaths, readUserFile, writeUserFile } from "@fleet/system";
import type { Settings } from "./server/api.js";

export const newSecret = (): string => randomBytes(24).toString("base64url");

export const readWebSettings = (paths: FleetPaths): WebFile => readUserFile(paths.web, WebFile);

/** Changes web.json, and gives it the secrets that it lacks. */
export function saveWebSettings(paths: FleetPaths, change: Partial<WebFile> = {}): Settings {
  const stored = { ...readWebSettings(paths), ...change };
  const settings = { ...stored, token: stored.token ?? newSecret(), ingestSecret: stored.ingestSecret ?? newSecret() };
  ensureHome(paths);
  writeUserFile(paths.web, settings);
  return settings;
}
