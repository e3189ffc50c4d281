import type { Catalogue } from "./catalogue.js";
import type { Origin, SessionSummary } from "./digest.js";

/** All that the digests say of one session. */
export interface KeptSession extends SessionSummary, Pick<Origin, "tool" | "env"> {
  id: string;
  /** The digests that have its prompts and answers, oldest first. */
  spokenIn: string[];
}

export function sessionsIn({ heads }: Pick<Catalogue, "heads">): Map<string, KeptSession> {
  const sessions = new Map<string, KeptSession>();
  const oldestFirst = Array.from(heads, ([name, head]) => ({ name, head }));
  for (const { name, head } of oldestFirst.sort((a, b) => a.head.origin.changedAt - b.head.origin.changedAt)) {
    const { tool, env, changedAt } = head.origin;
    for (const summary of head.sessions) {
      const id = `${tool}:${summary.session}`;
      const session: KeptSession = sessions.get(id) ?? {
        id,
        tool,
        env,
        session: summary.session,
        updatedAt: 0,
        spokenIn: [],
      };
      const { firstPrompt = summary.firstPrompt, updatedAt } = session;
      const own = summary.updatedAt || (summary.transcriptPath ? Math.floor(changedAt) : 0);
      sessions.set(id, Object.assign(session, summary, { env, firstPrompt, updatedAt: Math.max(updatedAt, own) }));
      if (head.speaker === summary.session) session.spokenIn.push(name);
    }
  }
  return sessions;
}

export const titleOf = ({ givenTitle, title, firstPrompt }: KeptSession): string | undefined =>
  givenTitle ?? title ?? firstPrompt;

/** Neither a subagent, nor a session in which nothing was said. */
export const isListed = (session: KeptSession): boolean =>
  Boolean(session.transcriptPath && titleOf(session)) && !session.parent && !session.isInParent;
