import { statSync } from "node:fs";
import { defineAdapter, type Place } from "@fleet/adapters";
import { builtInAdapters } from "@fleet/adapters/built-in";
import { trialsOf } from "@fleet/adapters/internal";
import { type AdapterFault, type AddedAdapter, FleetError } from "@fleet/protocol";
import { ANY_PROGRAM, messageOf } from "@fleet/protocol/internal";
import { type FleetPaths, unlessUnavailable } from "@fleet/system";
import { guard } from "./guard.js";
import { loadAdded } from "./load.js";
import { readFault } from "./store.js";

export const isBuiltIn = (name: string): boolean =>
  name === ANY_PROGRAM || builtInAdapters.some((adapter) => adapter.name === name);

/** Ignores a `FleetError`: the guard has already reported any real fault through `onFault`. */
function unlessRefused(call: () => unknown): void {
  try {
    call();
  } catch (error) {
    if (!(error instanceof FleetError)) throw error;
  }
}

/** What goes wrong when an adapter is loaded and called now. */
export function trialProblem(added: AddedAdapter, place: Place): string | undefined {
  if (isBuiltIn(added.name)) return `the name "${added.name}" is taken by a built-in adapter`;
  const loaded = loadAdded(added);
  if ("fault" in loaded) return loaded.fault.problem;
  const faults: AdapterFault[] = [];
  try {
    defineAdapter(loaded.adapter);
    const guarded = guard(loaded.adapter, added, (fault) => faults.push(fault));
    for (const { call } of trialsOf(guarded, place)) unlessRefused(call);
  } catch (error) {
    return messageOf(error);
  }
  return faults[0]?.problem;
}

/** An added adapter's problem: a fault recorded since its file last changed, or else one that a trial finds now. */
export function problemOf(paths: FleetPaths, added: AddedAdapter, place: Place): string | undefined {
  const last = readFault(paths, added.name);
  const changedAt = unlessUnavailable(() => statSync(added.file).mtimeMs) ?? Number.POSITIVE_INFINITY;
  return last && last.at > changedAt ? last.problem : trialProblem(added, place);
}
