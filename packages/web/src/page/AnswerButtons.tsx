import { savedIn } from "@fleet/presentation";
import type { Answer } from "@fleet/protocol";
import { printable } from "@fleet/protocol";
import type { OpenRequest } from "@fleet/protocol/internal";
import { revealHidden } from "@fleet/protocol/internal";
import { type ReactNode, useRef, useState } from "react";
import { useDraft } from "./use-draft.js";
import { useSettled } from "./use-settled.js";

interface Props {
  request: OpenRequest;
  /** What has been chosen for each of its questions. */
  answers: string[][];
  /** What Allow sends. Undefined until the request has been in view from its start. */
  approval: Extract<Answer, { type: "allow" }> | undefined;
  canAct: boolean;
  /** Resolves with whether it was sent. */
  send(answer: Answer): Promise<boolean>;
}

export function AnswerButtons({ request, answers, approval, canAct, send }: Props): ReactNode {
  const { kind, forms, detail, always } = request;
  const [note, setNote] = useDraft(`note.${request.id}`);
  const [hasAsked, setAsked] = useState(note !== "");
  const [isAgreeing, setAgreeing] = useState(false);
  const buttons = useRef<HTMLFieldSetElement>(null);
  const isWriting = hasAsked && forms.includes("note");
  const isSettled = useSettled(
    buttons,
    JSON.stringify([{ ...request, revision: null }, canAct, isWriting, isAgreeing]),
  );
  const [yes, no] = kind === "plan" ? ["Approve", "Send back"] : ["Allow once", "Deny"];
  const button = (label: string, onClick: () => void, className?: string, disabled = false): ReactNode => (
    <button key={label} type="button" {...{ onClick, className, disabled }}>
      {label}
    </button>
  );
  function cancelNote(): void {
    setNote("");
    setAsked(false);
  }
  async function sendNote(): Promise<void> {
    if (await send({ type: "deny", note })) setNote("");
  }
  const isWhole = detail !== null && !detail.cut;
  const isIncomplete = answers.length === 0 || answers.some((answer) => answer.length === 0);
  if (always && isAgreeing)
    return (
      <>
        <p>The agent will do all that this rule covers without asking:</p>
        <pre>{printable(revealHidden(always.rule))}</pre>
        <small>{printable(savedIn(always))}</small>
        <fieldset ref={buttons} className="buttons" disabled={!canAct || !isSettled}>
          {button("Cancel", () => setAgreeing(false))}
          {button("Allow and save", () => approval && send({ ...approval, always: always.rule }), "primary", !approval)}
        </fieldset>
      </>
    );
  return (
    <>
      {isWriting && (
        <textarea
          // biome-ignore lint/a11y/noAutofocus: the user has just asked to write
          autoFocus
          aria-label="Note"
          placeholder="What should it do instead?"
          value={note}
          onChange={({ target }) => setNote(target.value)}
        />
      )}
      <fieldset ref={buttons} className="buttons" disabled={!canAct || !isSettled}>
        {isWriting
          ? [button("Cancel", cancelNote), button(`${no} with this note`, sendNote, "refuse", note.trim() === "")]
          : [
              forms.includes("deny") && button(no, () => send({ type: "deny" }), "refuse"),
              forms.includes("note") && button("Note…", () => setAsked(true)),
              forms.includes("allow") && isWhole && always && button("Always…", () => setAgreeing(true)),
              forms.includes("allow") && isWhole && button(yes, () => approval && send(approval), "primary", !approval),
              forms.includes("choose") &&
                button("Answer", () => send({ type: "choose", answers }), "primary", isIncomplete),
            ]}
      </fieldset>
    </>
  );
}
