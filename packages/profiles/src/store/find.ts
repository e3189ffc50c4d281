import { defaultAdapter } from "@fleet/adapters/internal";
import { FleetError, type Pool, type Profile } from "@fleet/protocol";
import type { FleetPaths } from "@fleet/system";
import type { EntryKind } from "./entries.js";
import { type Models, readModels } from "./file.js";

const COMMANDS: Record<EntryKind, string> = { profile: "fleet model", pool: "fleet lb" };

function named<T extends { name: string }>(kind: EntryKind, entries: T[], { faults }: Models, name: string): T {
  const entry = entries.find((entry) => entry.name === name);
  if (entry) return entry;
  const fault = faults.find((fault) => fault.kind === kind && fault.name === name);
  if (fault) {
    throw new FleetError(fault.message, {
      hint: `Correct it in models.json, or remove it with \`${COMMANDS[kind]} rm\`.`,
    });
  }
  const names = entries.map((entry) => entry.name).join(", ");
  throw new FleetError(`There is no ${kind} "${name}".`, {
    hint: names ? `The ${kind}s are: ${names}.` : `Add one with \`${COMMANDS[kind]} add\`.`,
  });
}

export const profileIn = (models: Models, name: string): Profile => named("profile", models.profiles, models, name);
export const poolIn = (models: Models, name: string): Pool => named("pool", models.pools, models, name);

export const findProfile = (paths: FleetPaths, name: string): Profile => profileIn(readModels(paths), name);
export const findPool = (paths: FleetPaths, name: string): Pool => poolIn(readModels(paths), name);

export const toolOf = ({ tool }: Pick<Profile, "tool">, adapters: readonly { name: string }[]): string =>
  tool || (defaultAdapter(adapters)?.name ?? "");
