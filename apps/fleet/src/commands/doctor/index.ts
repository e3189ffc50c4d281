import type { Command } from "../../shared/command.js";

export const doctor: Command = (parser) =>
  parser.command(
    "doctor",
    "Check each link from your agents to the screen",
    (command) => command.option("json", { type: "boolean", describe: "Print JSON" }),
    async ({ json }) => (await import("./run.js")).runDoctor(json),
  );
