import { STATES } from "@fleet/protocol";
import type { Command } from "../../shared/command.js";
import { durationOption, SELECTOR_HELP, wrongUsage } from "../../shared/options.js";

const WANTED = [...STATES, "done", "needs", "working"] as const;

export const wait: Command = (parser) =>
  parser.command(
    "wait [session]",
    "Wait for a session to reach a state, and print which",
    (command) =>
      command
        .positional("session", { type: "string", describe: SELECTOR_HELP })
        .option("for", {
          type: "string",
          array: true,
          requiresArg: true,
          demandOption: true,
          choices: WANTED,
          describe:
            "The states to wait for. needs is waiting or failed; working is thinking or active; done is idle after a finished turn",
        })
        .option("any", { type: "boolean", describe: "Wait for whichever session comes first, and print its id" })
        .option("timeout", { type: "string", requiresArg: true, describe: "Exit with 124 after this long, as in 10m" })
        // In `--for idle shop`, the list of states has taken the session too.
        .middleware((argv) => {
          if (argv.session === undefined && argv.for?.length > 1 && !WANTED.some((state) => state === argv.for.at(-1)))
            argv.session = argv.for.pop();
        }, true),
    async ({ session, any, for: states, timeout }) => {
      if ((session === undefined) !== Boolean(any))
        throw wrongUsage("Name the session to wait for, or else give --any.");
      const until = timeout === undefined ? undefined : durationOption("timeout", timeout);
      await (await import("./run.js")).printAwaitedState(session, states, until);
    },
  );
