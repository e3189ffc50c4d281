import { STATES } from "@fleet/protocol";
import type { Command } from "../../shared/command.js";
import { durationOption, withSelector } from "../../shared/options.js";

export const wait: Command = (parser) =>
  parser.command(
    "wait <session>",
    "Wait until a session is in one of some states, and print which",
    (command) =>
      withSelector(command)
        .option("for", {
          type: "string",
          array: true,
          requiresArg: true,
          demandOption: true,
          choices: STATES,
          describe: "The states to wait for",
        })
        .option("timeout", { type: "string", requiresArg: true, describe: "Exit with 124 after this long, as in 10m" }),
    async ({ session, for: states, timeout }) => {
      const until = timeout === undefined ? undefined : durationOption("timeout", timeout);
      await (await import("./run.js")).printAwaitedState(session, states, until);
    },
  );
