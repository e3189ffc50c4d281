import type { Session } from "@fleet/protocol";
import { messageOf } from "@fleet/protocol/internal";
import type { App, Page } from "../page.js";
import { bold, dim, gap, type Line, span } from "../text/line.js";
import { goKey } from "./go-key.js";

const REFRESH_MS = 1000;

/** The end of a session's pane, as text. No key reaches it. */
export function peekPage(app: App, session: Session): Page {
  let lines: Line[] = [];
  const refresh = (): void =>
    app.attempt(async () => {
      try {
        const text = await app.connection().call("peek", { session: session.id });
        lines = text
          .trimEnd()
          .split("\n")
          .map((line) => [span(line)]);
      } catch (error) {
        lines = [[span(` ${messageOf(error)}`, { colour: "red" })]];
      }
    });
  const timer = setInterval(refresh, REFRESH_MS).unref();
  refresh();
  return {
    title: () => [bold(session.name), gap(3), dim(`tmux ${session.terminal?.label}, read-only`)],
    body: ({ height }) => lines.slice(-height),
    bindings: () => [...goKey(app, session), { keys: ["p"], run: app.back }],
    close: () => clearInterval(timer),
  };
}
