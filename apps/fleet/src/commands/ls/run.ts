import { withSessions } from "@fleet/observer-core/client";
import { groupOf } from "@fleet/protocol";
import { sessionTable } from "@fleet/tui/internal/text";
import { sources } from "../../shared/context.js";
import { printJson, printLines } from "../../shared/output.js";

interface ListOptions {
  all?: boolean;
  state?: string[];
  tool?: string[];
  json?: boolean;
}

export async function listSessions({ all, state, tool, json }: ListOptions): Promise<void> {
  const sessions = (await withSessions(sources, (source) => source.sessions))
    .filter((session) =>
      state ? state.includes(session.state) || state.includes(groupOf(session)) : all || session.state !== "offline",
    )
    .filter((session) => !tool || tool.includes(session.tool));
  if (json) printJson(sessions);
  else if (sessions.length > 0) printLines(sessionTable(sessions, Date.now(), process.stdout.columns || undefined));
  else console.error(state || tool ? "No session matches." : "No sessions. `fleet hooks` shows which agents report.");
}
