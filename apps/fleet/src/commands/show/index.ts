import type { Command } from "../../shared/command.js";
import { withSelector } from "../../shared/options.js";

export const show: Command = (parser) =>
  parser.command(
    "show <session>",
    "Show a session's turns, and the evidence for its state",
    (command) => withSelector(command).option("json", { type: "boolean", describe: "Print JSON" }),
    async ({ session, json }) => (await import("./run.js")).showSession(session, json),
  );
