import { FleetError, type Pool, type Profile } from "@fleet/protocol";
import { checkFields, checkNewName, checkOneTool, checkVariable, type Tools } from "./checks.js";
import type { EntryKind } from "./entries.js";
import type { Models } from "./file.js";
import { poolIn, profileIn } from "./find.js";

// Each of these changes `models` in place, for use within `editModels`.

/** An undefined field stays as it is, and an empty one is removed. */
export type ProfileChange = Partial<
  Record<"name" | "tool" | "model" | "apiKey" | "apiKeyEnv" | "apiKeyCommand" | "apiBaseUrl" | "proxy", string>
> & { yolo?: boolean };

function apply(profile: Profile, change: ProfileChange): void {
  for (const [field, value] of Object.entries(change)) {
    if (value) profile[field] = value;
    else if (value !== undefined) delete profile[field];
  }
}

export function addProfile(models: Models, change: ProfileChange, tools: Tools): void {
  const profile = { name: change.name ?? "", tool: tools[0]?.name };
  checkNewName(models, "profile", profile.name);
  checkFields(change, tools);
  apply(profile, { ...change, tool: change.tool || undefined });
  models.profiles.push(profile);
}

/** A new name is also applied in the profile's pools. */
export function changeProfile(models: Models, name: string, change: ProfileChange, tools: Tools): void {
  const profile = profileIn(models, name);
  if (change.name !== undefined && change.name !== name) checkNewName(models, "profile", change.name);
  checkFields(change, tools);
  apply(profile, change);
  for (const pool of models.pools.filter((pool) => pool.models.includes(name))) {
    pool.models = pool.models.map((member) => (member === name ? profile.name : member));
    const members = models.profiles.filter((member) => pool.models.includes(member.name));
    if (change.tool !== undefined) checkOneTool(pool.name, members, tools);
  }
}

/** Takes out a bad entry as well as a good one. */
function removeEntry(models: Models, kind: EntryKind, name: string): void {
  const faults = models.faults.filter((fault) => fault.kind === kind && fault.name === name);
  const entries: (Profile | Pool)[] = kind === "pool" ? models.pools : models.profiles;
  const index = entries.findIndex((entry) => entry.name === name);
  if (faults.length + (index < 0 ? 0 : 1) > 1) {
    throw new FleetError(`More than one ${kind} is named "${name}", so none was deleted.`, {
      hint: "Rename or remove one in models.json.",
    });
  }
  if (faults.length > 0) models.faults = models.faults.filter((fault) => !faults.includes(fault));
  else entries.splice(entries.indexOf((kind === "pool" ? poolIn : profileIn)(models, name)), 1);
}

/** Returns the pools that the profile was in. A pool that has no other profile is deleted too. */
export function deleteProfile(models: Models, name: string): Pool[] {
  removeEntry(models, "profile", name);
  const pools = models.pools.filter((pool) => pool.models.includes(name));
  for (const pool of pools) {
    // Adjust the index, so that the member that was next is still next.
    if (pool.state?.lastIndex !== undefined) {
      pool.state.lastIndex -= pool.models.slice(0, pool.state.lastIndex + 1).filter((member) => member === name).length;
    }
    pool.models = pool.models.filter((member) => member !== name);
  }
  models.pools = models.pools.filter((pool) => pool.models.length > 0 || !pools.includes(pool));
  return pools;
}

export function setVariable(models: Models, name: string, variable: string, value: string): void {
  const profile = profileIn(models, name);
  if (!Object.hasOwn(profile.env ?? {}, variable)) checkVariable(variable);
  profile.env = { ...profile.env, [variable]: value };
}

/** Whether it was set. */
export function unsetVariable(models: Models, name: string, variable: string): boolean {
  const { env } = profileIn(models, name);
  return Boolean(env && Object.hasOwn(env, variable) && delete env[variable]);
}

export function addPool(models: Models, name: string, names: readonly string[], tools: Tools): void {
  checkNewName(models, "pool", name);
  const members = [...new Set(names)];
  checkOneTool(
    name,
    members.map((member) => profileIn(models, member)),
    tools,
  );
  models.pools.push({ name, models: members, strategy: "round-robin", state: { lastIndex: -1 } });
}

export const deletePool = (models: Models, name: string): void => removeEntry(models, "pool", name);
