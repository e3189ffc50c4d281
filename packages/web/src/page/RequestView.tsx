import { nextRequest, requestHeading } from "@fleet/presentation";
import { type Answer, printable, type Session } from "@fleet/protocol";
import type { OpenRequest } from "@fleet/protocol/internal";
import { type ReactNode, useRef, useState } from "react";
import { AnswerButtons } from "./AnswerButtons.js";
import { api } from "./api.js";
import { useInReach } from "./feed.js";
import { Modes } from "./Modes.js";
import { useAction } from "./notice.js";
import { answerOf, type Choice, NO_CHOICE, QuestionField } from "./Questions.js";
import { RequestText } from "./RequestText.js";
import { useReadFromTop } from "./use-read-from-top.js";

interface Props {
  session: Session;
  request: OpenRequest;
  /** It is on its session's own screen, and not one of many in the list. */
  isOpened?: boolean;
}

/** A whole request, and after its end the answers that it takes. Its key must be the request's id. */
export function RequestView({ session, request, isOpened = false }: Props): ReactNode {
  const isInReach = useInReach(session);
  const { isBusy, act } = useAction();
  const [choices, setChoices] = useState<Record<number, Choice>>({});
  const { id, forms, sent, answerable, refusal, detail, effect, modes = [] } = request;
  const [modeId, setModeId] = useState<string>();
  const mode = modes.find((each) => each.id === modeId) ?? modes[0];
  const section = useRef<HTMLElement>(null);
  const isNext = isOpened && !sent && nextRequest(session)?.id === id;
  // When a request above closes, this one moves up and the user may miss its start, so it must be read again.
  const place = session.requests.findIndex((other) => other.id === id);
  const isRead = useReadFromTop(section, `${detail !== null} ${effect?.revision} ${place}`, isNext);
  const questions = detail?.questions ?? [];
  const choiceAt = (index: number): Choice => choices[index] ?? NO_CHOICE;
  // No success notice is needed, since the request's own heading says that the answer was sent.
  const send = (answer: Answer): Promise<boolean> => act(() => api.answer(session.id, id, answer));
  const canChoose = !sent && forms.includes("choose");
  return (
    <section ref={section} className={sent ? "request sent" : "request"}>
      <h3>{requestHeading(request)}</h3>
      <RequestText request={request} cwd={session.cwd} />
      {questions.map((question, index) => (
        <QuestionField
          key={index}
          question={question}
          choice={choiceAt(index)}
          onChange={canChoose ? (choice) => setChoices({ ...choices, [index]: choice }) : undefined}
        />
      ))}
      {!sent && mode && <Modes modes={modes} chosen={mode} onChange={setModeId} />}
      {!sent && !isRead && forms.includes("allow") && <small>Scroll up to its start before you allow it.</small>}
      {!sent && forms.length > 0 && (
        <AnswerButtons
          approval={isRead ? { type: "allow", mode: mode?.id, revision: effect?.revision } : undefined}
          request={request}
          answers={questions.map((_, index) => answerOf(choiceAt(index)))}
          canAct={isInReach && !isBusy}
          send={send}
        />
      )}
      {!sent && !answerable && isInReach && (
        <small>{printable(refusal ?? "This can only be answered in its terminal.")}</small>
      )}
    </section>
  );
}
