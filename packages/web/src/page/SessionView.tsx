import { plural, takesReply } from "@fleet/presentation";
import { printable, type Session } from "@fleet/protocol";
import type { ReactNode } from "react";
import { api } from "./api.js";
import { Chat } from "./Chat.js";
import { useInReach } from "./feed.js";
import { useAction } from "./notice.js";
import { RequestView } from "./RequestView.js";
import { linkTo } from "./route.js";
import { Counts, colourClass, Headline, Summary } from "./Summary.js";
import { useConversation } from "./use-conversation.js";
import { openRequests, useDetail } from "./use-detail.js";
import { useDraft } from "./use-draft.js";
import { useFollow } from "./use-follow.js";

function Actions({ session }: { session: Session }): ReactNode {
  const { id, name, seen, state } = session;
  const isInReach = useInReach(session);
  const { isBusy, act } = useAction();
  const [draft, setDraft] = useDraft(`reply.${id}`);
  const [canReply, canMark] = [takesReply(session), !seen && state !== "offline"];
  async function reply(): Promise<void> {
    if (await act(() => api.reply(id, draft), `${name} has started on it.`)) setDraft("");
  }
  if (!canReply && !canMark) return null;
  return (
    <fieldset className="actions" disabled={isBusy || !isInReach}>
      {canReply && (
        <textarea
          aria-label="Reply"
          placeholder="Reply…"
          value={draft}
          onChange={({ target }) => setDraft(target.value)}
        />
      )}
      <div className="buttons">
        {canMark && (
          <button type="button" onClick={() => act(() => api.markSeen(id), "Marked as seen.")}>
            Mark seen
          </button>
        )}
        {canReply && (
          <button type="button" className="primary" disabled={draft.trim() === ""} onClick={reply}>
            Send
          </button>
        )}
      </div>
    </fieldset>
  );
}

export function SessionView({ session }: { session: Session }): ReactNode {
  const detail = useDetail(session);
  const conversation = useConversation(session);
  const { id, cwd, model, profile, link, host, state, seen, changes } = session;
  const requests = openRequests(session, detail);
  const { items, revision } = conversation.feed;
  const facts = [
    cwd,
    model,
    profile && `profile ${profile}`,
    detail?.permissionMode && `mode ${detail.permissionMode}`,
  ];
  const below = [
    state,
    seen,
    takesReply(session),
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
        <Actions session={session} />
      </div>
    </>
  );
}
