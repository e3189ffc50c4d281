import type { Command } from "../../shared/command.js";
import { withSelector } from "../../shared/options.js";

export const stop: Command = (parser) =>
  parser.command("stop <session>", "Quit a session's agent", withSelector, async ({ session }) =>
    (await import("./run.js")).stopSession(session),
  );
