import { basename, dirname } from "node:path";
import { oneLine } from "@fleet/protocol";
import { linkOf, plainName, type SessionRecord } from "@fleet/state";

export const shortName = (session: SessionRecord): string =>
  session.host ? `${linkOf(session)}/${plainName(session)}` : plainName(session);

type Lengthen = (name: string, session: SessionRecord) => string;

// Time-ordered ids share their first characters, so a name takes the last ones.
const WAYS_TO_LENGTHEN: Lengthen[] = [
  (name, { tool }) => `${name}@${tool}`,
  (name, { cwd }) => `${oneLine(basename(dirname(cwd ?? "")), 40)}/${name}`,
  (name, { sessionId }) => `${name}#${oneLine(sessionId.slice(-4))}`,
  (name, { id }) => `${name}#${oneLine(id, 1100)}`,
];

/** Names for sessions that share a short name, by the first way that tells them all apart. */
export function distinctNames(name: string, sessions: readonly SessionRecord[]): string[] {
  if (sessions.length === 1) return [name];
  for (const lengthen of WAYS_TO_LENGTHEN) {
    const names = sessions.map((session) => lengthen(name, session));
    if (new Set(names).size === names.length) return names;
  }
  return sessions.map((_, index) => `${name}#${index + 1}`);
}
