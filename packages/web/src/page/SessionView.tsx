import { collisionDetails, plural, usageWords } from "@fleet/presentation";
import { printable, type Session } from "@fleet/protocol";
import { hasEnded } from "@fleet/protocol/internal";
import type { ReactNode } from "react";
import { Actions } from "./Actions.js";
import { Chat } from "./Chat.js";
import { Queue } from "./Queue.js";
import { RequestView } from "./RequestView.js";
import { linkTo } from "./route.js";
import { ResumeButton } from "./Starting.js";
import { Counts, colourClass, Headline, Summary } from "./Summary.js";
import { useConversation } from "./use-conversation.js";
import { NOT_LOADED, openRequests, useDetail } from "./use-detail.js";
import { useFollow } from "./use-follow.js";

export function SessionView({ session }: { session: Session }): ReactNode {
  const { detail, hasFailed } = useDetail(session);
  const conversation = useConversation(session);
  const { id, cwd, model, profile, link, host, state, seen, changes } = session;
  const requests = openRequests(session, detail);
  const { items, revision } = conversation.feed;
  const facts = [
    cwd,
    model,
    profile && `profile ${profile}`,
    detail?.permissionMode && `mode ${detail.permissionMode}`,
    ...usageWords(session),
    ...collisionDetails(session),
  ];
  const below = [
    state,
    seen,
    session.actions,
    session.queued,
    changes?.files,
    ...requests.map((request) => `${request.id} ${request.sent}`),
  ].join();
  useFollow(items, revision !== undefined || conversation.problem !== undefined, below);
  return (
    <>
      <div className={`card whole ${colourClass(session)}`}>
        <Summary session={session} hasHeadline={false} />
        <p className="facts">{printable(facts.filter(Boolean).join(" · "))}</p>
      </div>
      <Chat session={session} conversation={conversation} />
      <div className={`card whole ${colourClass(session)}`}>
        {link === "down" && <p className="status doubt">{host} is out of reach. This is the last that was known.</p>}
        {requests.length === 0 && state !== "idle" && (
          <p className="status">
            <Headline session={session} />
          </p>
        )}
        {hasFailed && requests.length > 0 && (
          <p className="status doubt" role="status">
            {NOT_LOADED}
          </p>
        )}
        {requests.map((request) => (
          <RequestView key={request.id} session={session} request={request} isOpened />
        ))}
        <a className="status onward" href={linkTo(id, "changes")}>
          Changes {changes?.files === 0 && <small>none</small>}
          {changes && changes.files > 0 && (
            <small>
              {plural(changes.files, "file")} <Counts {...changes} />
            </small>
          )}
        </a>
        {session.queued !== undefined && session.queued > 0 && <Queue session={session} />}
        {hasEnded(session) && <ResumeButton session={session} />}
        <Actions session={session} detail={detail} />
      </div>
    </>
  );
}
