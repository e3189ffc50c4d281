import { takesReply } from "@fleet/presentation";
import { printable, type Session } from "@fleet/protocol";
import { type ReactNode, useState } from "react";
import { api } from "./api.js";
import { useInReach } from "./feed.js";
import { useAction } from "./notice.js";
import { RequestView } from "./RequestView.js";
import { colourClass, Summary } from "./Summary.js";
import { Turns } from "./Turns.js";
import { openRequests, useDetail } from "./use-detail.js";

/** It stays mounted while no reply is possible, so that a draft is not lost meanwhile. */
function Actions({ session }: { session: Session }): ReactNode {
  const { id, name, seen, state } = session;
  const isInReach = useInReach(session);
  const { isBusy, act } = useAction();
  const [draft, setDraft] = useState("");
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
  const { cwd, model, profile, link, host, state, lastMessage } = session;
  const requests = openRequests(session, detail);
  const lastWords = state === "idle" ? lastMessage : null;
  const facts = [
    cwd,
    model,
    profile && `profile ${profile}`,
    detail?.permissionMode && `mode ${detail.permissionMode}`,
  ];
  return (
    <>
      <article className={`card whole ${colourClass(session)}`}>
        <Summary session={session} hasHeadline={requests.length === 0 && !lastWords} />
        <p className="facts">{printable(facts.filter(Boolean).join(" · "))}</p>
        {link === "down" && <p className="facts doubt">{host} is out of reach. This is the last that was known.</p>}
        {lastWords && <p className="prose last-words">{printable(lastWords)}</p>}
        {requests.map((request) => (
          <RequestView key={request.id} session={session} request={request} isOpened />
        ))}
        <Actions session={session} />
      </article>
      {detail && <Turns turns={detail.turns} shownAbove={lastWords} />}
    </>
  );
}
