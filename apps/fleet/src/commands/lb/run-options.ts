import { FleetError } from "@fleet/protocol";
import type { Argv } from "yargs";
import { durationOption, last } from "../../shared/options.js";

/** `--no-failover` arrives as false. */
const failoverOption = (value: string | string[]): string => (last(value) as string | false) || "off";

function retriesOption(value: string | string[]): number {
  if (/^\d+$/.test(last(value))) return Number(last(value));
  throw new FleetError(`--max-retry takes a count, and "${last(value)}" is none.`, {
    hint: "Write it as 0, 1, 2 and so on.",
    exitCode: 2,
  });
}

const valued = { type: "string", requiresArg: true, global: false } as const;

/** Stops yargs from taking a short pool name for a mistyped `ls`. Its types omit this method's parameter. */
const withoutSuggestions = (command: { recommendCommands(isOn: boolean): Argv }): Argv =>
  command.recommendCommands(false);

export const poolRunOptions = (command: Argv) =>
  withoutSuggestions(command)
    // The agent's arguments stay as typed: `1.10` is not `1.1`.
    .parserConfiguration({ "populate--": true, "parse-positional-numbers": false })
    .positional("pool", { type: "string", describe: "The pool to run. What follows -- goes to the agent" })
    .option("failover", {
      ...valued,
      choices: ["off", "safe-only", "always"] as const,
      coerce: failoverOption,
      defaultDescription: "safe-only",
      describe: "When a failed run starts again on the next member; --no-failover is off",
    })
    .option("max-retry", { ...valued, defaultDescription: "1", describe: "How many more members to try" })
    .option("startup-timeout", { ...valued, describe: "End a headless run that is silent this long, as in 30s" })
    .option("cwd", { ...valued, describe: "The folder to run in" })
    .option("yolo", { type: "boolean", global: false, describe: "Turn the agent's permission prompts off" });

type Options = Awaited<ReturnType<typeof poolRunOptions>["argv"]>;

/** False if no pool is named, and nothing else asks for a run. */
export async function runNamedPool(options: Options): Promise<boolean> {
  const { pool, failover, maxRetry, startupTimeout, cwd, yolo } = options;
  const args = (options["--"] ?? []) as string[];
  if (pool === undefined) {
    if ([failover, maxRetry, startupTimeout, cwd, yolo, ...args].every((value) => value === undefined)) return false;
    throw new FleetError("Name the pool to run.", { hint: "`fleet lb` lists them.", exitCode: 2 });
  }
  const request = {
    pool,
    args,
    yolo,
    cwd: cwd && last(cwd),
    failover: failover === "off" || failover === "always" ? failover : "safe-only",
    maxRetry: retriesOption(maxRetry ?? "1"),
    startupTimeout: startupTimeout === undefined ? undefined : durationOption("startup-timeout", startupTimeout),
  } as const;
  await (await import("./run.js")).runFromPool(request);
  return true;
}
