import type { Adapter } from "@fleet/adapters";
import { checkResult, isRefusedProfile, MEMBERS } from "@fleet/adapters/internal";
import { type AdapterFault, type AddedAdapter, FleetError, oneLine } from "@fleet/protocol";
import { messageOf } from "@fleet/protocol/internal";
import { confined, DEADLINE_SECONDS, hasHung } from "./confine.js";

type Method = (...args: unknown[]) => unknown;

/** After a hang, for how long the adapter's code is not run again. */
export const REST_MS = 10 * 60_000;

export const remedyFor = ({ name, source }: Pick<AddedAdapter, "name" | "source">): string =>
  `Mend it and run \`fleet adapter add ${source}\`, or run \`fleet adapter remove ${name}\`.`;

export function faultIn(member: string, error: unknown): AdapterFault {
  const hung = hasHung(error);
  const what = hung ? `took over ${DEADLINE_SECONDS} s` : `failed: ${oneLine(messageOf(error), 300)}`;
  return { member, problem: `${member === "load" ? "loading it" : member} ${what}`, hung, at: Date.now() };
}

/** The result to use in place of an adapter function that has failed. */
export function fallback(member: string, args: unknown[], added: AddedAdapter, problem: string): unknown {
  const remedy = remedyFor(added);
  const refuse = (): never => {
    throw new FleetError(`The adapter "${added.name}" is broken: ${problem}.`, { hint: remedy });
  };
  return MEMBERS.get(member)?.fallback?.(args, { problem, remedy, hookFile: added.hooks?.file, refuse });
}

/** The same adapter, with functions that report a failure and give a harmless result in its place. */
export function guard(adapter: Adapter, added: AddedAdapter, onFault: (fault: AdapterFault) => void): Adapter {
  let hang: AdapterFault | undefined;

  function call(member: string, args: unknown[], work: () => unknown): unknown {
    if (hang && Date.now() - hang.at < REST_MS) return fallback(member, args, added, hang.problem);
    try {
      return confined(work);
    } catch (error) {
      if (isRefusedProfile(member, error)) throw new FleetError(error.message, error);
      const fault = faultIn(member, error);
      if (fault.hung) hang = fault;
      onFault(fault);
      return fallback(member, args, added, fault.problem);
    }
  }

  /** A generator's code runs as it is iterated, so each step is guarded. */
  function* stepwise(member: string, args: unknown[], values: Iterator<unknown>): Generator<unknown> {
    const next = () => call(member, args, () => values.next()) as IteratorResult<unknown>;
    for (let step = next(); !step.done; step = next()) yield step.value;
  }

  function wrap(value: unknown, keys: string[], owner?: object): unknown {
    if (typeof value === "function") {
      const member = keys.join(".");
      return (...args: unknown[]) => {
        const result = call(member, args, () => checkResult(member, (value as Method).apply(owner, args)));
        return MEMBERS.get(member)?.yields ? stepwise(member, args, result as Iterator<unknown>) : result;
      };
    }
    if (typeof value !== "object" || !value || Array.isArray(value) || value instanceof RegExp) return value;
    return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, wrap(part, [...keys, key], value)]));
  }

  return wrap(adapter, []) as Adapter;
}
