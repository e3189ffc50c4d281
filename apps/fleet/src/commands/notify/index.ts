import type { Command } from "../../shared/command.js";

export const notify: Command = (parser) =>
  parser.command(
    "notify",
    "Show or change the alert settings",
    (command) =>
      command
        .option("on", { type: "boolean", describe: "Send alerts", global: false })
        .option("off", { type: "boolean", describe: "Send none", conflicts: "on", global: false })
        .option("sound", { type: "boolean", describe: "Play a sound; --no-sound for none", global: false })
        .command(
          "test",
          "Send an alert, and say what became of it on each channel",
          { json: { type: "boolean", describe: "Print JSON" } },
          async ({ json }) => (await import("./trial.js")).sendTestAlert(json),
        ),
    async (flags) => (await import("./settings.js")).showOrChange(flags),
  );
