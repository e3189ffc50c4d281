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
  const oldestFirst = [...heads].sort(([, a], [, b]) => a.origin.changedAt - b.origin.changedAt);
  for (const [name, { origin, sessions: summaries, speaker }] of oldestFirst) {
    for (const summary of summaries) {
      const id = `${origin.tool}:${summary.session}`;
      const known = sessions.get(id);
      const own = summary.updatedAt || (summary.transcriptPath ? Math.floor(origin.changedAt) : 0);
      sessions.set(id, {
        ...known,
        ...summary,
        id,
        tool: origin.tool,
        env: origin.env,
        firstPrompt: known?.firstPrompt ?? summary.firstPrompt,
        updatedAt: Math.max(known?.updatedAt ?? 0, own),
        spokenIn: [...(known?.spokenIn ?? []), ...(speaker === summary.session ? [name] : [])],
      });
    }
  }
  return sessions;
}

export const titleOf = ({ givenTitle, title, firstPrompt }: KeptSession): string | undefined =>
  givenTitle ?? title ?? firstPrompt;

/** Neither a subagent, nor a session in which nothing was said. */
export const isListed = (session: KeptSession): boolean =>
  Boolean(session.transcriptPath && titleOf(session)) && !session.parent && !session.isInParent;
