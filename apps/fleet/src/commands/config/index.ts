import type { Command } from "../../shared/command.js";

const load = () => import("./run.js");

export const config: Command = (parser) =>
  parser.command(
    "config",
    "Show or change the settings in config.json",
    (command) =>
      command
        .command(
          "get [key]",
          "Print one setting, a section or all",
          (get) =>
            get
              .positional("key", { type: "string", describe: "Such as alerts.remindAfter" })
              .option("json", { type: "boolean", describe: "Print JSON" }),
          async (options) => (await load()).getSettings(options),
        )
        .command(
          "set <key> <value>",
          "Change one setting",
          (set) =>
            set
              .positional("key", { type: "string", demandOption: true, describe: "Such as alerts.remindAfter" })
              .positional("value", { type: "string", demandOption: true, describe: "Such as 10m" })
              .option("yes", { type: "boolean", alias: "y", describe: "Don't ask before turning on control.enabled" }),
          async (options) => (await load()).setSetting(options),
        ),
    async () => (await load()).getSettings({}),
  );
