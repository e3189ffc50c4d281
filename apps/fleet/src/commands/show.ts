import { SELECTOR_HELP, selectSession } from "../select.js";
import type { Command } from "./command.js";

const NO_OBSERVER = "No observer runs, so nothing can be answered. Run `fleet observer start`.";

export const show: Command = (parser) =>
  parser.command(
    "show <session>",
    "Show a session's turns, and the evidence for its state",
    (command) =>
      command
        .positional("session", { type: "string", demandOption: true, describe: SELECTOR_HELP })
        .option("json", { type: "boolean", describe: "Print JSON" }),
    async ({ session, json }) => {
      const [{ withSessions }, { printJson, printLines }, { sessionReport }] = await Promise.all([
        import("../sessions.js"),
        import("../output.js"),
        import("@fleet/tui/internal/text"),
      ]);
      await withSessions(async (source) => {
        const detail = await source.detail(selectSession(source.sessions, session).id);
        if (json || !detail) return printJson(detail);
        const requests = detail.requests.map((request) => (source.isObserved ? request : { ...request, refusal: NO_OBSERVER }));
        printLines(sessionReport({ ...detail, requests }, Date.now(), process.stdout.columns || 120));
      });
    },
  );
