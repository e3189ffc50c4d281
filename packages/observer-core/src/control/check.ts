import { type Answer, type AnswerForm, FleetError } from "@fleet/protocol";
import { checkMode } from "@fleet/protocol/internal";
import type { Offer } from "../store/view.js";

const formOf = (answer: Answer): AnswerForm => (answer.type === "deny" && answer.note ? "note" : answer.type);

const FORM_WORDS = new Map([
  ["allow", "an approval"],
  ["deny", "a denial"],
  ["note", "a denial with a note"],
  ["choose", "a choice of options"],
]);

/** Throws unless the request takes this answer. */
export function checkAnswer(answer: Answer, { forms, modes, held }: Offer): void {
  if (!forms.includes(formOf(answer))) {
    const hint = `It takes ${forms.map((form) => FORM_WORDS.get(form)).join(", or ")}.`;
    throw new FleetError(`This request doesn't take ${FORM_WORDS.get(formOf(answer))}.`, { hint, exitCode: 2 });
  }
  if (answer.type === "allow") checkMode(answer.mode, modes);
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

/** An answer in words, for the journal. */
export function answerText(answer: Answer): string | undefined {
  if (answer.type === "choose") return answer.answers.map((chosen) => chosen.join(", ")).join("; ");
  return answer.type === "deny" ? answer.note : answer.mode;
}
