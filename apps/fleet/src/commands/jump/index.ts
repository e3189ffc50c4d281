import { FleetError } from "@fleet/protocol";
import type { Command } from "../../shared/command.js";
import { SELECTOR_HELP } from "../../shared/options.js";

export const jump: Command = (parser) =>
  parser.command(
    "jump [session]",
    "Go to a session's terminal",
    (command) =>
      command
        .positional("session", { type: "string", describe: SELECTOR_HELP })
        .option("next", { type: "boolean", describe: "Go to the one that has needed you longest" }),
    async ({ session, next = false }) => {
      if (next === (session === undefined)) return (await import("./run.js")).jumpFromHere(session);
      throw new FleetError("Give either a session or --next.", { hint: "`fleet ls` lists the sessions.", exitCode: 2 });
    },
  );
