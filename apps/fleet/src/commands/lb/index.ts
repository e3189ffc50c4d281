import type { Argv } from "yargs";
import type { Command } from "../../shared/command.js";
import { last } from "../../shared/options.js";
import { poolRunOptions, runNamedPool } from "./run-options.js";

const load = () => import("./manage.js");

const managePools = (command: Argv): Argv =>
  command
    .command(
      ["list", "ls"],
      "List the pools",
      (list) => list.option("json", { type: "boolean", describe: "Print a JSON array" }),
      async (options) => (await load()).listPools(options),
    )
    .command(
      "add",
      "Add a pool; without flags, in a form",
      (add) =>
        add
          .option("name", {
            type: "string",
            requiresArg: true,
            coerce: last<string>,
            describe: "What to call the pool",
          })
          .option("models", {
            type: "string",
            requiresArg: true,
            describe: "Its profiles, in order: a,b",
            coerce: (lists: string | string[]) =>
              String(lists)
                .split(",")
                .map((name) => name.trim())
                .filter(Boolean),
          }),
      async (options) => (await load()).createPool(options),
    )
    .command(
      ["delete [pool]", "rm"],
      "Delete a pool, and keep its profiles",
      (remove) => remove.positional("pool", { type: "string", describe: "The pool's name; without it, a picker" }),
      async (options) => (await load()).removePool(options),
    );

export const lb: Command = (parser) =>
  parser.command(
    "lb [pool]",
    "Run an agent from a pool of profiles, or manage the pools",
    (command) => poolRunOptions(managePools(command)),
    async (options) => {
      if (!(await runNamedPool(options))) (await load()).listPools({});
    },
  );
