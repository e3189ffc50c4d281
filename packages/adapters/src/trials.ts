import type { FleetError } from "@fleet/protocol";
import type * as z from "zod";
import type { Adapter } from "./adapter.js";
import { MEMBERS } from "./members.js";
import type { Place } from "./place.js";

function checked(schema: z.ZodType | undefined, value: unknown): unknown {
  const [issue] = schema?.safeParse(value).error?.issues ?? [];
  if (issue) throw new Error(`its ${["result", ...issue.path].join(".")} is wrong (${issue.message})`);
  return value;
}

function* checkedValues(schema: z.ZodType, values: Iterable<unknown>): Generator<unknown> {
  for (const value of values) yield checked(schema, value);
}

/** Throws unless the result of an adapter's function is one that fleet can use. */
export function checkResult(path: string, result: unknown): unknown {
  if (result instanceof Promise) {
    result.catch(() => {});
    throw new Error("it must not be async");
  }
  const { returns, yields } = MEMBERS.get(path) ?? {};
  if (yields && !(Symbol.iterator in Object(result))) throw new Error("its result is not iterable");
  return yields ? checkedValues(yields, result as Iterable<unknown>) : checked(returns, result);
}

/** Whether a recipe refused a profile. It checks the error's name, as an added adapter has its own `FleetError`. */
export const isRefusedProfile = (path: string, error: unknown): error is FleetError =>
  path === "launch.recipe" && error instanceof Error && error.name === "FleetError";

/** The calls of an adapter's functions that can be made with no real session. */
export function trialsOf(adapter: Adapter, place: Place): { path: string; call(): unknown }[] {
  return [...MEMBERS].flatMap(([path, { trials, yields }]) => {
    const keys = path.split(".");
    const owner = keys.slice(0, -1).reduce((value, key) => Object(value[key]), Object(adapter));
    const member: unknown = owner[keys.at(-1) ?? ""];
    if (typeof member !== "function" || !trials) return [];
    const call = (args: unknown[]): unknown => (yields ? [...member.apply(owner, args)] : member.apply(owner, args));
    return trials(adapter, place).map((args) => ({ path, call: () => call(args) }));
  });
}
