import { HostsFile } from "@fleet/protocol";
import type { Host } from "@fleet/protocol/internal";
import { ensureHome, type FleetPaths, readUserFile, writeUserFile } from "@fleet/system";

/** Replaces the host of that name in hosts.json, or removes it if there is no `replacement`. */
export function replaceHost(paths: FleetPaths, name: string, ...replacement: Host[]): void {
  const file = readUserFile(paths.hosts, HostsFile);
  ensureHome(paths);
  writeUserFile(paths.hosts, { ...file, hosts: [...file.hosts.filter((host) => host.name !== name), ...replacement] });
}
