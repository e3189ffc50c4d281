import { ConfigFile, NotifyFile } from "@fleet/protocol";
import { type FleetPaths, readUserFile } from "@fleet/system";
import type * as z from "zod";

/** The `alerts` section of config.json as it is now. */
export type AlertConfig = () => ConfigFile["alerts"];

/** A damaged file must not silence a blocked agent. `fleet notify` and `fleet config` report the damage. */
function readOrDefaults<T>(path: string, schema: z.ZodType<T>): T {
  try {
    return readUserFile(path, schema);
  } catch {
    return schema.parse({});
  }
}

export const notifySettings = (paths: FleetPaths): NotifyFile => readOrDefaults(paths.notify, NotifyFile);
export const alertConfig = (paths: FleetPaths): ConfigFile["alerts"] => readOrDefaults(paths.config, ConfigFile).alerts;
