import type { Argv } from "yargs";
import type { Command } from "../../shared/command.js";

const load = () => import("./run.js");
const withName = (command: Argv) =>
  command.positional("name", { type: "string", demandOption: true, describe: "A host of your ssh config" });

export const host: Command = (parser) =>
  parser.command("host", "Merge other machines' sessions in, over ssh", (command) =>
    command
      .command(
        "add <name>",
        "Add a machine that has fleet",
        (add) =>
          withName(add)
            .option("ssh", { type: "string", requiresArg: true, describe: "What ssh is given, if not the name" })
            .option("command", {
              type: "string",
              requiresArg: true,
              describe: "How to run fleet there; by default `fleet`",
            }),
        async (options) => (await load()).addHost(options),
      )
      .command(["remove <name>", "rm"], "Remove a machine, and its rows", withName, async (options) =>
        (await load()).removeHost(options),
      )
      .command(
        ["list", "ls", "$0"],
        "List them",
        { json: { type: "boolean", describe: "Print JSON" } },
        async (options) => (await load()).listHosts(options),
      ),
  );
