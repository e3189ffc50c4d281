import type { Argv } from "yargs";
import type { Command } from "../../shared/command.js";
import { last } from "../../shared/options.js";

const manage = () => import("./manage.js");
const list = async (options: { json?: boolean }) => (await import("./list.js")).listProfiles(options);

const JSON_FLAG = { type: "boolean", describe: "Print JSON, without secrets" } as const;
const PROFILE = { type: "string", describe: "The profile's name; without it, a picker" } as const;

// yargs makes `false` of `--no-proxy`, which then means the same as an empty value.
const text = (describe: string) =>
  ({ type: "string", requiresArg: true, describe, coerce: (value: string | string[]) => last(value) || "" }) as const;

const profileFlags = <T>(command: Argv<T>) =>
  command.options({
    name: text("What to call the profile"),
    model: text("The model's id"),
    "base-url": text("Where the API is"),
    proxy: text("A URL, or host:port"),
    "key-stdin": { type: "boolean", describe: "Read the key from stdin, and store it" },
    "key-env": text("Take the key from this variable at each launch"),
    "key-command": text("Take the key from this command's output at each launch"),
    "no-key": { type: "boolean", describe: "Use the agent's own login" },
    // What yargs makes of `--no-key`.
    key: { hidden: true },
    yolo: { type: "boolean", describe: "Launch with permission prompts off" },
  });

export const model: Command = (parser) =>
  parser.command(
    "model",
    "Manage profiles: an agent with a model, key and endpoint",
    (command) =>
      command
        .option("json", { ...JSON_FLAG, global: false })
        .command(["list", "ls"], "List the profiles", (ls) => ls.option("json", JSON_FLAG), list)
        .command(
          "add [tool]",
          "Add a profile; without --name, in a form",
          (add) => profileFlags(add.positional("tool", { type: "string", describe: "The agent that it launches" })),
          async (options) => (await manage()).add(options),
        )
        .command(
          "edit [profile]",
          "Change a profile; without flags, in a form",
          (edit) =>
            profileFlags(edit.positional("profile", PROFILE)).option("tool", text("The agent that it launches")),
          async (options) => (await manage()).edit(options),
        )
        .command(
          ["delete [profile]", "rm"],
          "Delete a profile, and take it out of its pools",
          (remove) => remove.positional("profile", PROFILE),
          async (options) => (await manage()).remove(options),
        )
        .command(
          "env [profile] [action] [variable] [value]",
          "List, set or unset a profile's variables; without an action, in an editor",
          (env) =>
            env
              .positional("profile", PROFILE)
              .positional("action", { choices: ["list", "set", "unset"] } as const)
              .positional("variable", { type: "string", describe: "Such as API_TIMEOUT_MS" })
              .positional("value", { type: "string", describe: "Without it, a masked prompt" })
              .option("stdin", { type: "boolean", describe: "Read the value from stdin" })
              .option("json", JSON_FLAG),
          async (options) => (await import("./env.js")).manageEnv(options),
        ),
    (options) => list(options),
  );
