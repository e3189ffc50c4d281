import { FleetError } from "@fleet/protocol";
import * as z from "zod";
import type { Adapter } from "./adapter.js";
import { MEMBERS, type Member } from "./members.js";

const aFunction = z.custom((value) => typeof value === "function", "must be a function");

/** Follows a member's path in a definition. Yields the member, or with `isCut` a non-object that blocks the path. */
function* placesOf(
  value: unknown,
  keys: string[],
  at: string[] = [],
): Generator<{ at: string[]; value: unknown; isCut: boolean }> {
  const [key, ...rest] = keys;
  if (key === undefined) yield { at, value, isCut: false };
  else if (value === undefined && at.length > 0) return;
  else if (typeof value !== "object" || value === null) yield { at, value, isCut: true };
  else
    for (const name of key === "*" ? Object.keys(value) : [key])
      yield* placesOf(Reflect.get(value, name), rest, [...at, name]);
}

function faultsOf(adapter: Adapter, path: string, { is = aFunction, isRequired }: Member): string[] {
  return [...placesOf(adapter, path.split("."))].flatMap(({ at, value, isCut }) => {
    if (isCut) return `${at.join(".")}: must be an object`;
    const issues = value === undefined && !isRequired ? [] : (is.safeParse(value).error?.issues ?? []);
    return issues.map((issue) => `${[...at, ...issue.path].join(".")}: ${issue.message}`);
  });
}

/** Throws unless every member that `isChecked` selects matches its declaration. */
export function checkDefinition(adapter: Adapter, isChecked: (member: Member) => boolean): Adapter {
  const faults = [...MEMBERS].flatMap(([path, member]) => (isChecked(member) ? faultsOf(adapter, path, member) : []));
  const { entry, source } = Object(adapter?.hooks);
  if (adapter?.hooks && (entry === undefined) === (source === undefined))
    faults.push("hooks: must have either entry or source");
  if (faults.length === 0) return adapter;
  throw new FleetError(`This is not a valid adapter. ${[...new Set(faults)].join("; ")}`, {
    hint: "Mend its definition.",
  });
}

/** Checks an adapter's definition and returns it. */
export const defineAdapter = (adapter: Adapter): Adapter => checkDefinition(adapter, () => true);
