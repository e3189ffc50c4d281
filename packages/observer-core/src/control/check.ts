import { reportOn } from "@fleet/journal";
import { type Answer, type AnswerForm, FleetError } from "@fleet/protocol";
import { checkMode } from "@fleet/protocol/internal";
import type { Offer } from "../store/view.js";
import type { Answering, ControlParts } from "./transport.js";

export const formOf = (answer: Answer): AnswerForm => (answer.type === "deny" && answer.note ? "note" : answer.type);

const FORM_WORDS = new Map([
  ["allow", "an approval"],
  ["deny", "a denial"],
  ["note", "a denial with a note"],
  ["choose", "a choice of options"],
]);

/** Throws unless the request offers this approval's mode and rule. An older observer would ignore either. */
export function checkApproval(
  { mode, always }: Extract<Answer, { type: "allow" }>,
  offer: Pick<Offer, "modes" | "always"> = {},
): void {
  checkMode(mode, offer.modes);
  if (always === undefined || always === offer.always?.rule) return;
  throw new FleetError(
    offer.always ? "This request offers another rule than that." : "This request offers no rule to save.",
    {
      hint: "Look at it again, or allow it once.",
      exitCode: 2,
    },
  );
}

/** Throws unless the request takes this answer. */
export function checkAnswer(answer: Answer, { forms, modes, always, held }: Offer): void {
  if (!forms.includes(formOf(answer))) {
    const hint = `It takes ${forms.map((form) => FORM_WORDS.get(form)).join(", or ")}.`;
    throw new FleetError(`This request doesn't take ${FORM_WORDS.get(formOf(answer))}.`, { hint, exitCode: 2 });
  }
  if (answer.type === "allow") checkApproval(answer, { modes, always });
  if (answer.type !== "choose") return;
  const questions = held?.detail?.questions ?? [];
  if (answer.answers.length !== questions.length) {
    const hint = "Give one answer for each, in their order.";
    throw new FleetError(`It asks ${questions.length} question(s), and got ${answer.answers.length} answer(s).`, {
      hint,
      exitCode: 2,
    });
  }
  const single = questions.find(({ multiSelect }, index) => !multiSelect && (answer.answers[index]?.length ?? 0) > 1);
  if (single) throw new FleetError(`"${single.question}" takes one choice.`, { hint: "Give only one.", exitCode: 2 });
}

function answerText(answer: Answer): string | undefined {
  if (answer.type === "choose") return answer.answers.map((chosen) => chosen.join(", ")).join("; ");
  return answer.type === "deny" ? answer.note : answer.always ? `always: ${answer.always}` : answer.mode;
}

/** Journals an answer, and throws if it can't. The function that it returns takes the answer back. */
export function journalAnswer({ pipeline }: ControlParts, { session, request, answer, from }: Answering): () => void {
  const about = { event: "Answer", request_id: request.id, summary: request.summary, from };
  pipeline.recordNow([reportOn(session, "user", { ...about, reason: answer.type, message: answerText(answer) })]);
  return () => pipeline.record([reportOn(session, "user", { ...about, failed: true })]);
}
