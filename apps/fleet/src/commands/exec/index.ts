import { FleetError } from "@fleet/protocol";
import type { Command } from "../../shared/command.js";

export const exec: Command = (parser) =>
  parser.command(
    "exec",
    "Give any command a row: exec [--name N] -- COMMAND",
    (command) =>
      command
        .parserConfiguration({ "populate--": true, "parse-positional-numbers": false })
        .option("name", { type: "string", requiresArg: true, describe: "The row's name" }),
    async ({ name, "--": words }) => {
      const [program, ...args] = (words as string[] | undefined) ?? [];
      if (!program)
        throw new FleetError("There is no command to run.", { hint: "Try `fleet exec -- make`.", exitCode: 2 });
      await (await import("./run.js")).runWithRow(program, args, name);
    },
  );
