import type { Adapter } from "@fleet/adapters";
import { summarizeCall } from "@fleet/adapters/internal";
import { type AdapterFault, type AddedAdapter, FleetError, Mode, oneLine } from "@fleet/protocol";
import { messageOf } from "@fleet/protocol/internal";
import * as z from "zod";
import { confined, DEADLINE_SECONDS, hasHung } from "./confine.js";

type Member = (...args: unknown[]) => unknown;

/** After a hang, for how long the adapter's code is not run again. */
export const REST_MS = 10 * 60_000;

export const remedyFor = ({ name, source }: Pick<AddedAdapter, "name" | "source">): string =>
  `Mend it and run \`fleet adapter add ${source}\`, or run \`fleet adapter remove ${name}\`.`;

export function faultIn(member: string, error: unknown): AdapterFault {
  const hung = hasHung(error);
  const what = hung ? `took over ${DEADLINE_SECONDS} s` : `failed: ${oneLine(messageOf(error), 300)}`;
  return { member, problem: `${member === "load" ? "loading it" : member} ${what}`, hung, at: Date.now() };
}

const events = z.array(z.looseObject({ event: z.string() }));
const lines = z.array(z.string());
const rows = z.array(z.number());
const path = z.string().startsWith("/");

/** What fleet relies on in a result. */
const RESULTS: Record<string, z.ZodType> = {
  folder: path,
  normalize: events.optional(),
  summarize: z.string(),
  describe: z.object({}).optional(),
  applyEdit: z.object({ before: z.string(), after: z.string() }).optional(),
  "hooks.file": path,
  "hooks.entry": z.object({}),
  "hooks.userSteps": z.array(z.object({ problem: z.string(), remedy: z.string() })),
  "evidence.status.folder": path,
  "evidence.status.read": z.object({ session_id: z.string(), timestamp: z.number() }).optional(),
  "evidence.transcript.read": events,
  "evidence.sharedLog.file": path,
  "evidence.sharedLog.read": events,
  "answers.hook.forms": z.array(z.string()),
  "answers.hook.modes": z.array(Mode),
  "answers.keys.dialog": z
    .union([z.literal("cut"), z.object({ lines, rows, keys: z.object({ allow: z.string(), deny: z.string() }) })])
    .optional(),
  "answers.reply.input": z.object({ lines, rows }).optional(),
  "launch.recipe": z.object({ args: z.array(z.string()) }),
};

/** What stands for the result of a function that has failed. For most that is undefined: nothing known. */
export function fallback(member: string, args: unknown[], added: AddedAdapter, problem: string): unknown {
  const refuse = (): never => {
    throw new FleetError(`The adapter "${added.name}" is broken: ${problem}.`, { hint: remedyFor(added) });
  };
  switch (member) {
    case "folder":
    case "evidence.status.folder":
    case "evidence.sharedLog.file":
      return "";
    case "summarize":
      return summarizeCall(String(args[0]), args[1]);
    case "hooks.file":
      return added.hooks?.file ?? "/dev/null";
    case "hooks.entry":
      // Removing hooks asks for an entry without a command, only to tell fleet's values from the user's.
      return args[0] === "" ? {} : refuse();
    case "hooks.userSteps":
      return [{ problem: `its adapter is broken: ${problem}`, remedy: remedyFor(added) }];
    case "evidence.transcript.read":
    case "evidence.sharedLog.read":
    case "answers.hook.forms":
    case "answers.hook.modes":
      return [];
    case "answers.hook.hidesPrompt":
      return true;
    case "answers.hook.output":
    case "launch.recipe":
      return refuse();
    default:
      return undefined;
  }
}

function checked(member: string, result: unknown): unknown {
  if (result instanceof Promise) {
    result.catch(() => {});
    throw new Error("it must not be async");
  }
  const [issue] = RESULTS[member]?.safeParse(result).error?.issues ?? [];
  if (issue) throw new Error(`its ${["result", ...issue.path].join(".")} is wrong (${issue.message})`);
  return result;
}

/** The same adapter, with functions that report a failure and give a harmless result in its place. */
export function guard(adapter: Adapter, added: AddedAdapter, onFault: (fault: AdapterFault) => void): Adapter {
  let hang: AdapterFault | undefined;

  function call(member: string, args: unknown[], work: () => unknown): unknown {
    if (hang && Date.now() - hang.at < REST_MS) return fallback(member, args, added, hang.problem);
    try {
      return checked(member, confined(work));
    } catch (error) {
      // A recipe may refuse a profile. The adapter has its own copy of the class.
      if (member === "launch.recipe" && error instanceof Error && error.name === "FleetError") {
        throw new FleetError(error.message, error as FleetError);
      }
      const fault = faultIn(member, error);
      if (fault.hung) hang = fault;
      onFault(fault);
      return fallback(member, args, added, fault.problem);
    }
  }

  function wrap(value: unknown, keys: string[], owner?: object): unknown {
    if (typeof value === "function") {
      return (...args: unknown[]) => call(keys.join("."), args, () => (value as Member).apply(owner, args));
    }
    if (typeof value !== "object" || !value || Array.isArray(value) || value instanceof RegExp) return value;
    return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, wrap(part, [...keys, key], value)]));
  }

  return wrap(adapter, []) as Adapter;
}
