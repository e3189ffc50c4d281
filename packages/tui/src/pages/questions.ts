import type { Question } from "@fleet/protocol";
import { revealHidden } from "@fleet/protocol/internal";
import { MAY_BE_HELD } from "../held-keys.js";
import { MOVE_KEYS, type Press, stepOf } from "../keys.js";
import type { ShownRequest } from "../on-screen.js";
import { type App, type Area, type Page, when } from "../page.js";
import { textPrompt } from "../prompts.js";
import { bold, dim, gap, type Line, span } from "../text/line.js";
import { paragraph } from "../text/wrap.js";

const OWN_WORDS = { label: "Something else…", description: null };

/** A request's questions, one after the other. Nothing is sent before the last is answered. */
export function questionsPage(
  app: App,
  { sessionId, request }: ShownRequest,
  onDone: (answers: string[][]) => unknown,
): Page {
  const questions = request.detail?.questions ?? [];
  const answers: string[][] = [];
  const ticked = new Set<number>();
  let cursor = 0;
  const current = (): Question | undefined => questions[answers.length];
  const session = () => app.selection.withId(sessionId);
  const isOpen = (): boolean =>
    session()?.requests.some(({ id, answerable }) => id === request.id && answerable) ?? false;

  function take(chosen: string[]): unknown {
    answers.push(chosen);
    ticked.clear();
    cursor = 0;
    if (current()) return;
    app.back();
    return onDone(answers);
  }

  function confirm({ options, multiSelect }: Question): unknown {
    const labels = options
      .filter((_, index) => (multiSelect && ticked.size > 0 ? ticked.has(index) : index === cursor))
      .map(({ label }) => label);
    if (cursor < options.length) return take(labels);
    app.ask(
      textPrompt({
        label: "Your answer:",
        verb: "answer",
        onSubmit: (text) => text.trim() && take([...labels, text.trim()]),
      }),
    );
  }

  function body({ width, height }: Area): Line[] {
    const question = current();
    if (!question || !isOpen()) return [[], [dim(" That question is no longer open.")]];
    const blocks = [...question.options, OWN_WORDS].map(({ label, description }, index): Line[] => {
      const box = question.multiSelect && index < question.options.length ? (ticked.has(index) ? "[x] " : "[ ] ") : "";
      const [first = [], ...rest] = paragraph(`${index + 1}. ${box}${revealHidden(label)}`, width - 4, 0, {
        bold: index === cursor,
      });
      const more = description ? paragraph(revealHidden(description), width - 4, 3, { dim: true }) : [];
      return [
        [span(index === cursor ? " ❯ " : "   ", { bold: true }), ...first],
        ...[...rest, ...more].map((line) => [gap(3), ...line]),
      ];
    });
    const head = [...paragraph(revealHidden(question.question), width - 1, 1, { bold: true, colour: "yellow" }), []];
    const cursorEnd = head.length + blocks.slice(0, cursor + 1).flat().length;
    return [...head, ...blocks.flat()].slice(Math.max(0, cursorEnd - height));
  }

  return {
    title: () => [
      span(`QUESTION ${Math.min(answers.length + 1, questions.length)} of ${questions.length}`, {
        colour: "yellow",
        bold: true,
      }),
      gap(2),
      bold(session()?.name ?? ""),
    ],
    body,
    bindings() {
      const question = current();
      if (!question || !isOpen()) return [];
      const moveTo = (index: number): void => {
        cursor = Math.max(0, Math.min(index, question.options.length));
      };
      const tick = (): unknown => cursor < question.options.length && (ticked.delete(cursor) || ticked.add(cursor));
      const verb = answers.length + 1 < questions.length ? "next" : "send";
      const enter = ({ inBurst }: Press): unknown => {
        if (inBurst || app.heldKeys.isRepeating) return;
        return verb === "send" && app.heldKeys.mayBeHeld ? app.say(MAY_BE_HELD) : confirm(question);
      };
      return [
        { keys: ["enter"], hint: ["Enter", verb], run: enter },
        ...when(question.multiSelect, { keys: [" "], hint: ["Space", "tick"], run: tick }),
        { keys: MOVE_KEYS, hint: ["j/k", "move"], run: ({ key }) => moveTo(cursor + stepOf(key, 5)) },
        { keys: [..."123456789"], run: ({ key }) => moveTo(Number(key) - 1) },
      ];
    },
  };
}
