import { FleetError, oneLine, type Session } from "@fleet/protocol";

// From the most exact to the loosest. The first that matches anything decides.
const WAYS: ((session: Session, selector: string) => boolean)[] = [
  ({ id, sessionId, name }, selector) => [id, sessionId, name].includes(selector),
  ({ terminal, host }, selector) =>
    host === null && terminal?.kind === "tmux" && [terminal.id, terminal.label].includes(selector),
  ({ name }, selector) => [":", "@", "#"].some((mark) => name.startsWith(selector + mark)),
  ({ id, sessionId }, selector) => selector !== "" && (id.startsWith(selector) || sessionId.startsWith(selector)),
];

/** The one session that the user means. A live one goes before one that has ended. */
export function selectSession(sessions: readonly Session[], selector: string): Session {
  const exact = sessions.find(({ id }) => id === selector);
  if (exact) return exact;
  for (const pool of [sessions.filter(({ state }) => state !== "offline"), sessions]) {
    for (const matches of WAYS) {
      const found = pool.filter((session) => matches(session, selector));
      if (found.length === 1) return found[0] as Session;
      if (found.length === 0) continue;
      const list = found.map(({ name, id }) => `\n  ${name}  ${oneLine(id)}`).join("");
      throw new FleetError(`"${selector}" fits ${found.length} sessions:${list}`, {
        hint: "Use one of these names or ids.",
        exitCode: 2,
      });
    }
  }
  throw new FleetError(`No session fits "${selector}".`, { hint: "`fleet ls --all` lists them.", exitCode: 3 });
}
