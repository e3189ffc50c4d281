import { printable, type Session } from "@fleet/protocol";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { api, whyUnread } from "./api.js";
import { Chat } from "./Chat.js";
import { ResumeButton } from "./Starting.js";
import { Summary } from "./Summary.js";
import { useConversation } from "./use-conversation.js";

function Conversation({ session, words }: { session: Session; words: string }): ReactNode {
  const conversation = useConversation(session);
  const { feed, problem, readEarlier } = conversation;
  const wasAt = useRef<number | "placed">(undefined);
  // It reads back page by page until it has the words, and then leaves the scrolling to the user.
  useEffect(() => {
    if (feed.revision === undefined || wasAt.current === "placed" || wasAt.current === feed.items.length) return;
    const said = feed.items.filter((item) => item.type !== "call" && item.type !== "compaction");
    const index = words
      ? said.findLastIndex((item) => "text" in item && item.text.replace(/\s+/g, " ").includes(words))
      : -1;
    wasAt.current = feed.items.length;
    if (words && index < 0 && feed.hasEarlier && !problem) return void readEarlier();
    wasAt.current = "placed";
    const message = [...document.querySelectorAll(".message")].at(index);
    if (index >= 0) message?.classList.add("matched");
    message?.scrollIntoView({ block: "center" });
  });
  return (
    <>
      <div className="card whole grey">
        <Summary session={session} hasHeadline={false} />
        <p className="facts">{printable(session.cwd ?? "")}</p>
      </div>
      <Chat session={session} conversation={conversation} />
      <ResumeButton session={session} />
    </>
  );
}

/** A session of the history, opened at the last message that has `words`. */
export function PastView({ id, words }: { id: string; words: string }): ReactNode {
  const [session, setSession] = useState<Session | string>();
  useEffect(() => void api.pastSession(id).then(setSession, (error: unknown) => setSession(whyUnread(error))), [id]);
  if (typeof session === "string") return <p className="empty">{printable(session)}</p>;
  return session && <Conversation session={session} words={words} />;
}
