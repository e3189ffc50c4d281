import type { Command } from "../../shared/command.js";
import { withSelector } from "../../shared/options.js";

/** With an observer, the usual form of this command never gets here: entries/quick.ts handles it. */
export const last: Command = (parser) =>
  parser.command(
    "last <session>",
    "Print a session's latest answer, exactly as written",
    withSelector,
    async ({ session }) => (await import("./run.js")).showLastAnswer(session),
  );
