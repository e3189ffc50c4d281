import { taskOf } from "@fleet/presentation";
import type { Session } from "@fleet/protocol";
import { dim, type Line, span } from "./line.js";
import { shortPath } from "./path.js";
import { columns } from "./table.js";

export const lostSessionTable = (sessions: readonly Session[], width?: number): Line[] =>
  columns(
    [
      ["NAME", "AGENT", "FOLDER", "TASK"].map((title) => [dim(title)]),
      ...sessions.map((session) => {
        const { name, tool, profile, cwd } = session;
        return [name, profile ? `${tool} (${profile})` : tool, shortPath(cwd ?? ""), taskOf(session) ?? ""].map(
          (text) => [span(text)],
        );
      }),
    ],
    width,
  );
