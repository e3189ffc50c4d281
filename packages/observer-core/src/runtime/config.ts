import { statSync } from "node:fs";
import { ConfigFile } from "@fleet/protocol";
import { type FleetPaths, readUserFile, unlessUnavailable } from "@fleet/system";
import type { Faults } from "../store/faults.js";

/** config.json as it is now. While it doesn't parse the defaults hold, so that a typo never leaves a permission on. */
export function liveConfig(paths: FleetPaths, faults: Faults): () => ConfigFile {
  let version: string | undefined;
  let config: ConfigFile;
  return () => {
    const stats = unlessUnavailable(() => statSync(paths.config, { throwIfNoEntry: false }));
    const current = `${stats?.ino} ${stats?.size} ${stats?.mtimeMs}`;
    if (current === version) return config;
    version = current;
    config = ConfigFile.parse({});
    faults.contain("config.json", () => {
      config = readUserFile(paths.config, ConfigFile);
    });
    return config;
  };
}
