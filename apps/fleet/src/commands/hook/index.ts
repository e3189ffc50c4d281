import type { Command } from "../../shared/command.js";

/** This only provides the help. The entry point runs the command itself, since a usage error would block an agent. */
export const hook: Command = (parser) =>
  parser.command("hook <tool> [event]", "Record hook input from stdin, or set the caller's own row", (command) =>
    command
      .positional("tool", { type: "string", describe: "The agent that calls; or idle, working, blocked or done" })
      .positional("event", { type: "string", describe: "The event's name, where the input doesn't give it" }),
  );
