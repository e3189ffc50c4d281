import type { Command } from "../../shared/command.js";
import { withSelector } from "../../shared/options.js";

export const interrupt: Command = (parser) =>
  parser.command("interrupt <session>", "End a session's running turn", withSelector, async ({ session }) =>
    (await import("./run.js")).interruptSession(session),
  );
