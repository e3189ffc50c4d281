import type { Command } from "../../shared/command.js";

const load = () => import("./run.js");

export const adapter: Command = (parser) =>
  parser.command(
    "adapter",
    "Add, remove or list adapters for other agents",
    (command) =>
      command
        .command(
          "add <source>",
          "Check an adapter and add it. Its code runs with your rights",
          (add) =>
            add.positional("source", {
              type: "string",
              demandOption: true,
              describe: "A folder, a file, a tarball or an npm package",
            }),
          async ({ source }) => (await load()).addAdapter(source),
        )
        .command(
          "remove <name>",
          "Remove an adapter and its hooks",
          (remove) => remove.positional("name", { type: "string", demandOption: true, describe: "As `list` shows it" }),
          async ({ name }) => (await load()).removeAdapter(name),
        )
        .command(
          "list",
          "List the built-in and the added adapters",
          (list) => list.option("json", { type: "boolean", describe: "Print JSON" }),
          async ({ json }) => (await load()).listAdapters(json),
        ),
    async () => (await load()).listAdapters(),
  );
