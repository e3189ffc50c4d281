import { ConversationFeed, pollDelay } from "@fleet/presentation";
import type { Session } from "@fleet/protocol";
import { useEffect, useReducer, useState } from "react";
import { api, whyUnread } from "./api.js";
import { clock, useInReach } from "./feed.js";

export interface LiveConversation {
  feed: ConversationFeed;
  /** Why the last reading failed. */
  problem: string | undefined;
  readEarlier(): Promise<void>;
}

/** A session's or a subagent's conversation. It is read again when the row changes, and now and then besides. */
export function useConversation(session: Session, subagent?: string): LiveConversation {
  const isInReach = useInReach(session);
  const [feed] = useState(() => new ConversationFeed((query) => api.conversation(session.id, { ...query, subagent })));
  const [problem, setProblem] = useState<string>();
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  const [isReading, setReading] = useState(false);
  const [readFor, setReadFor] = useState<Session>();
  const noteFailure = (error: unknown): void => setProblem(whyUnread(error));

  useEffect(() => {
    if (!isInReach || isReading) return;
    async function read(): Promise<void> {
      setReading(true);
      if (!document.hidden)
        await feed.refresh().then(
          () => setProblem(undefined),
          (error: unknown) => setProblem(whyUnread(error)),
        );
      setReadFor(session);
      setReading(false);
    }
    const timer = setTimeout(read, readFor === session ? pollDelay(session, clock.get()) : 0);
    return () => clearTimeout(timer);
  }, [session, isInReach, isReading, readFor, feed]);

  return { feed, problem, readEarlier: () => feed.readEarlier().then(redraw, noteFailure) };
}
