import type { SessionReader } from "@fleet/observer-core/client";
import { FleetError, groupOf, printable } from "@fleet/protocol";
import { printNotes } from "../../shared/notes.js";

export function printAnswer(answer: string): void {
  // A terminal would act on control characters. A file or a program gets them all.
  const text = process.stdout.isTTY ? printable(answer) : answer;
  process.stdout.write(text.endsWith("\n") ? text : `${text}\n`);
}

export async function printLastAnswer({ session, conversation }: SessionReader): Promise<void> {
  const {
    items: [answer],
    notes,
  } = await conversation({ onlyAnswers: true, limit: 1 });
  const isUnfinished = groupOf(session) === "working" || session.state === "waiting";
  const isOfEarlierTurn =
    !isUnfinished &&
    session.turnStartedAt !== null &&
    session.lastMessage === null &&
    (answer?.at ?? 0) < session.turnStartedAt;
  printNotes([
    ...notes,
    ...(answer && isUnfinished ? [`${session.name} has not finished its turn, so this is not its final answer.`] : []),
    ...(answer && isOfEarlierTurn
      ? [`The latest turn of ${session.name} ended with no answer, so this is an earlier turn's.`]
      : []),
  ]);
  if (answer?.type !== "answer")
    throw new FleetError(`${session.name} has not answered yet.`, { hint: "`fleet show` says what it is doing." });
  printAnswer(answer.text);
}
