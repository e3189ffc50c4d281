import type { PastSession, Session } from "@fleet/protocol";
import { clip } from "@fleet/protocol/internal";

/** Such as `PAY-1234`, or `4821` in `fix/4821-retry`. */
const TICKET = /\b[A-Za-z]{2,10}-\d{2,}(?!\d)|(?<![#\w])\d{3,}(?!\d)/;

/** Cuts a name down to its project and the ticket in its branch. Undefined if it has none, or that is still too long. */
export function nameWithTicket(name: string, length: number): string | undefined {
  const start = name.indexOf(":") + 1;
  const match = start > 0 ? TICKET.exec(name.slice(start)) : null;
  if (!match) return undefined;
  const [ticket] = match;
  const room = length - ticket.length;
  if (room < 0) return undefined;
  const project = name.slice(0, start - 1);
  const lead = room > project.length ? `${project}:` : room > 2 ? `${clip(project, room - 1)}:` : "";
  const rest = name.slice(start + match.index + ticket.length);
  return lead + ticket + (room > lead.length ? clip(rest, room - lead.length) : "");
}

/** A session's title, unless its name says the same. */
export const taskOf = ({ name, title }: Session): string | undefined =>
  title && !`/${name}`.replace(/[@#][^@#]*$/, "").endsWith(`/${title}`) && name !== title ? title : undefined;

/** Beside its title, a session doesn't need the end of its id to be told from the others. */
export const labelOf = (session: Session): string =>
  taskOf(session) ? session.name.replace(`#${session.sessionId.slice(-4)}`, "") : session.name;

/** Such as `shop:main`. */
export const placeOf = ({ project, branch }: Pick<PastSession, "project" | "branch">): string =>
  [project, branch].filter(Boolean).join(":");
