import { rmSync } from "node:fs";
import { join } from "node:path";
import { AdapterFault, type AddedAdapter, AddedAdapters } from "@fleet/protocol";
import { type FleetPaths, readJson, readUserFile, unlessUnavailable, writeJson, writeUserFile } from "@fleet/system";

export const adaptersFolder = ({ home }: FleetPaths): string => join(home, "adapters");
export const addedFile = (paths: FleetPaths): string => join(adaptersFolder(paths), "added.json");
const faultFile = (paths: FleetPaths, name: string): string => join(adaptersFolder(paths), `${name}.fault.json`);

/** Throws for a damaged list. */
export const readAdded = (paths: FleetPaths): AddedAdapter[] => readUserFile(addedFile(paths), AddedAdapters).adapters;

export function writeAdded(paths: FleetPaths, adapters: AddedAdapter[]): void {
  writeUserFile(addedFile(paths), { ...readUserFile(addedFile(paths), AddedAdapters), adapters });
}

export const readFault = (paths: FleetPaths, name: string): AdapterFault | undefined =>
  AdapterFault.safeParse(readJson(faultFile(paths, name))).data;

export const writeFault = (paths: FleetPaths, name: string, fault: AdapterFault): void =>
  unlessUnavailable(() => writeJson(faultFile(paths, name), fault));

export const clearFault = (paths: FleetPaths, name: string): void =>
  unlessUnavailable(() => rmSync(faultFile(paths, name), { force: true }));
