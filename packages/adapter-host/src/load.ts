import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import type { Adapter } from "@fleet/adapters";
import { checkDefinition } from "@fleet/adapters/internal";
import { type AdapterFault, type AddedAdapter, FleetError } from "@fleet/protocol";
import { errorCode, type FleetPaths } from "@fleet/system";
import { confined, withoutLeftovers } from "./confine.js";
import { fallback, faultIn, guard, REST_MS } from "./guard.js";
import { addedFile, readAdded, readFault, writeFault } from "./store.js";

export type Loaded = { adapter: Adapter } | { fault: AdapterFault };

const NOTE_EVERY_MS = 60_000;
/** Results are cached, because Node evaluates a module only once and can't reload one that timed out. */
const modules = new Map<string, Loaded>();

// Uses `require`, because only synchronous code can be given a deadline.
function defaultExport(file: string): Adapter {
  if (!existsSync(file)) throw new Error(`${file} is missing`);
  try {
    const exported = createRequire(file)(file);
    const adapter = exported?.default ?? (exported?.apiVersion === undefined ? undefined : exported);
    if (adapter === undefined) throw new Error("it has no default export, which must be defineAdapter({...})");
    return checkDefinition({ ...adapter }, ({ isNewCheck }) => !isNewCheck);
  } catch (error) {
    throw errorCode(error) === "ERR_REQUIRE_ASYNC_MODULE" ? new Error("it uses top-level await") : error;
  }
}

export function loadModule(file: string): Loaded {
  let loaded = modules.get(file);
  try {
    loaded ??= { adapter: withoutLeftovers(() => confined(() => defaultExport(file))) };
  } catch (error) {
    loaded = { fault: faultIn("load", error) };
  }
  modules.set(file, loaded);
  return loaded;
}

export function loadAdded({ file, name }: AddedAdapter): Loaded {
  const loaded = loadModule(file);
  if ("fault" in loaded || loaded.adapter.name === name) return loaded;
  return { fault: faultIn("load", `its name has changed to "${loaded.adapter.name}"`) };
}

/** Takes the place of an adapter that doesn't load, so that its hooks can still be shown and removed. */
function standIn(added: AddedAdapter, { problem }: AdapterFault): Adapter[] {
  const failing =
    (member: string) =>
    (...args: unknown[]) =>
      fallback(member, args, added, problem);
  const hooks = added.hooks && {
    ...added.hooks,
    file: failing("hooks.file"),
    entry: "source" in added.hooks ? undefined : failing("hooks.entry"),
    userSteps: failing("hooks.userSteps"),
  };
  const { name, label } = added;
  const definition = { apiVersion: 1, name, label, normalize: failing("normalize"), hooks: hooks ?? undefined };
  return orNone(() => [checkDefinition(definition as Adapter, ({ isNewCheck }) => !isNewCheck)]);
}

/** Treats a damaged list as empty. `fleet doctor` reports the damage. */
function orNone<T>(read: () => T[]): T[] {
  try {
    return read();
  } catch (error) {
    if (error instanceof FleetError) return [];
    throw error;
  }
}

function open(paths: FleetPaths, added: AddedAdapter): Adapter[] {
  const last = readFault(paths, added.name);
  // Skip an adapter that hung recently, or every command would wait for the deadline again.
  if (last?.hung && Date.now() - last.at < REST_MS) return standIn(added, last);
  let notedAt = 0;
  function note(fault: AdapterFault): void {
    if (!fault.hung && fault.at - notedAt < NOTE_EVERY_MS) return;
    notedAt = fault.at;
    writeFault(paths, added.name, fault);
  }
  const loaded = loadAdded(added);
  if ("adapter" in loaded) return [guard(loaded.adapter, added, note)];
  if (loaded.fault.hung) note(loaded.fault);
  return standIn(added, loaded.fault);
}

/** Loads the added adapters whose names are wanted. A fault in an adapter's code is recorded, not thrown. */
export function customAdapters(paths: FleetPaths, isWanted: (name: string) => boolean): Adapter[] {
  if (!existsSync(addedFile(paths))) return [];
  return orNone(() => readAdded(paths)).flatMap((added) => (isWanted(added.name) ? open(paths, added) : []));
}
