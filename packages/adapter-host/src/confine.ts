import { createHook } from "node:async_hooks";
import { type Context, createContext, Script } from "node:vm";
import { errorCode } from "@fleet/system";

/** Ample for a library to load on a busy machine. */
export const DEADLINE_SECONDS = 5;

export const hasHung = (error: unknown): boolean => errorCode(error) === "ERR_SCRIPT_EXECUTION_TIMEOUT";

let timed: { script: Script; context: Context } | undefined;

function refuseExit(): never {
  throw new Error("process.exit was called");
}

/**
 * Runs an adapter's code so that an accident in it stays there: it can't loop for ever, end the process, or print into
 * a command's output or an agent's hook. It is no defence against code that means harm.
 */
export function confined<T>(work: () => T): T {
  timed ??= { script: new Script("work()"), context: createContext() };
  const { exit, stdout } = process;
  const { write } = stdout;
  process.exit = refuseExit;
  stdout.write = () => true;
  try {
    timed.context.work = work;
    return timed.script.runInContext(timed.context, { timeout: DEADLINE_SECONDS * 1000, displayErrors: false });
  } finally {
    process.exit = exit;
    stdout.write = write;
  }
}

/** A timer that a module leaves would keep every command alive, and a rejected promise would end the observer. */
export function withoutLeftovers<T>(work: () => T): T {
  const started: [type: string, resource: object][] = [];
  const hook = createHook({ init: (_id, type, _trigger, resource) => started.push([type, resource]) }).enable();
  try {
    return work();
  } finally {
    hook.disable();
    for (const [type, resource] of started) {
      if (type === "Timeout") clearTimeout(resource as NodeJS.Timeout);
      else if (type === "Immediate") clearImmediate(resource as NodeJS.Immediate);
      else if (resource instanceof Promise) resource.catch(() => {});
    }
  }
}
