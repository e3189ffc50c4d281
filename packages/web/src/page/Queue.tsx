import { printable, type QueuedPrompt, type Session } from "@fleet/protocol";
import { type ReactNode, useEffect, useState } from "react";
import { api, whyUnread } from "./api.js";
import { useInReach } from "./feed.js";
import { useAction } from "./notice.js";

/** The prompts that wait for a session, in the order in which they go. */
export function Queue({ session }: { session: Session }): ReactNode {
  const { id, queueHeld } = session;
  const isInReach = useInReach(session);
  const { isBusy, act } = useAction();
  const [loaded, setLoaded] = useState<{ prompts?: QueuedPrompt[]; problem?: string }>({});
  useEffect(() => {
    let isCurrent = true;
    api.queue(session.id).then(
      (prompts) => isCurrent && setLoaded({ prompts }),
      (error: unknown) => isCurrent && setLoaded({ problem: whyUnread(error) }),
    );
    return () => {
      isCurrent = false;
    };
  }, [session]);
  return (
    <fieldset className="actions queue" disabled={isBusy || !isInReach}>
      <h3>Queued</h3>
      {loaded.problem && <small>{loaded.problem}</small>}
      {loaded.prompts?.map((prompt) => (
        <div key={prompt.id} className="queued">
          <p>{printable(prompt.text)}</p>
          {prompt.isHandedOver && !queueHeld ? (
            <small>with the agent</small>
          ) : (
            <button type="button" onClick={() => act(() => api.unqueue(id, prompt.id), "Removed.")}>
              Remove
            </button>
          )}
        </div>
      ))}
      {queueHeld && (
        <>
          <small>{printable(queueHeld)} The queue waits for your word.</small>
          <button type="button" onClick={() => act(() => api.resume(id), "The queue goes on.")}>
            Send the queue
          </button>
        </>
      )}
    </fieldset>
  );
}
