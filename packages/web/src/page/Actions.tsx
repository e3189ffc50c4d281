import { commandQuestion, interruptWords, receiptWords, replyPlan } from "@fleet/presentation";
import { type PromptTiming, printable, type Session, type SessionDetail } from "@fleet/protocol";
import { isSlashCommand } from "@fleet/protocol/internal";
import { type ReactNode, useRef } from "react";
import { api } from "./api.js";
import { useInReach } from "./feed.js";
import { useAction } from "./notice.js";
import { useDraft } from "./use-draft.js";
import { useSettled } from "./use-settled.js";

/** The reply box, and what else can be done with a session. */
export function Actions({ session, detail }: { session: Session; detail: SessionDetail | undefined }): ReactNode {
  const { id, name, seen, state, actions = [] } = session;
  const isInReach = useInReach(session);
  const { isBusy, act } = useAction();
  const [draft, setDraft] = useDraft(`reply.${id}`);
  const { when, words, canSteer, canSendNow } = replyPlan(session, detail, draft);
  const buttons = useRef<HTMLDivElement>(null);
  // Interrupt takes the place of another button when a turn begins, so a tap that was under way must not hit it.
  const isSettled = useSettled(buttons, actions.join());
  const isEmpty = draft.trim() === "";

  async function reply(timing: PromptTiming): Promise<void> {
    const isCommand = isSlashCommand(draft) && actions.includes("command");
    if (isCommand && !confirm(commandQuestion(name, draft))) return;
    if (
      await act(
        () => api.prompt(id, draft, timing, isCommand),
        (receipt) => receiptWords(name, receipt),
      )
    )
      setDraft("");
  }
  const interrupt = (): Promise<boolean> =>
    act(
      () => api.interrupt(id),
      ({ note }) => interruptWords(session, note),
    );

  if (state === "offline") return null;
  return (
    <fieldset className="actions" disabled={isBusy || !isInReach}>
      {when && (
        <textarea
          aria-label="Reply"
          placeholder="Reply…"
          value={draft}
          onChange={({ target }) => setDraft(target.value)}
        />
      )}
      {(when ? !isEmpty : state === "idle" && detail) && <small>{printable(words)}</small>}
      <div className="buttons" ref={buttons}>
        {actions.includes("interrupt") && (
          <button type="button" className="refuse" disabled={!isSettled} onClick={interrupt}>
            Interrupt
          </button>
        )}
        {!seen && (
          <button type="button" onClick={() => act(() => api.markSeen(id), "Marked as seen.")}>
            Mark seen
          </button>
        )}
        {canSteer && (
          <button type="button" disabled={isEmpty} onClick={() => reply("steer")}>
            Steer
          </button>
        )}
        {canSendNow && (
          <button type="button" disabled={isEmpty} onClick={() => reply("now")}>
            Send now
          </button>
        )}
        {when && (
          <button type="button" className="primary" disabled={isEmpty} onClick={() => reply(when)}>
            {when === "now" ? "Send" : "Queue"}
          </button>
        )}
      </div>
    </fieldset>
  );
}
