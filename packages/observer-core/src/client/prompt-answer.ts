import { setTimeout as pause } from "node:timers/promises";
import { FleetError, oneLine, type PromptReceipt, type SessionDetail, type Turn } from "@fleet/protocol";
import { hasEnded } from "@fleet/protocol/internal";
import type { Sources } from "../store/sources.js";
import { within } from "../within.js";
import { connectToObserver } from "./connection.js";
import { isReceiptOfSend } from "./first-release.js";
import { withSession } from "./session-reader.js";
import { withSessions } from "./sessions.js";

const LOOK_MS = 100;
/** A transcript trails the hook that ends its turn. */
const WRITTEN_WITHIN_MS = 3000;
/** Later turns may have answered by the time that this one is looked up. */
const ANSWERS_READ = 50;
const COMPARED_LENGTH = 200;

type Progress = { session: SessionDetail; turn: Turn } | { waitsIn: string; held: string | null };

/** The turn that a prompt began or entered, or else the queue that it waits in. */
async function progressOf(sources: Sources, sessionId: string, promptId: string): Promise<Progress | undefined> {
  const connection = await connectToObserver(sources.paths);
  if (!connection) return undefined;
  try {
    // The queue is read first: a prompt leaves it only after it has arrived.
    const queued = (await connection.call("queue", {})).find(({ id }) => id === promptId);
    const session = await connection.call("show", { session: queued?.session ?? sessionId });
    const sent = session.prompts?.find(({ id }) => id === promptId);
    const turn = sent?.arrivedAt && session.turns.findLast(({ startedAt }) => startedAt <= (sent.arrivedAt ?? 0));
    if (turn) return { session, turn };
    if (hasEnded(session)) throw new FleetError(`${session.name} has ended before it took the prompt.`);
    if (queued) return { waitsIn: queued.session, held: queued.held };
    throw new FleetError("The prompt was removed from the queue.");
  } catch (error) {
    // An observer that is stopped or replaced meanwhile leaves the queue to the next.
    if (
      await connection.call("ping", {}).then(
        () => true,
        () => false,
      )
    )
      throw error;
  } finally {
    connection.close();
  }
}

async function endedTurn(
  sources: Sources,
  { id, session }: PromptReceipt,
  onHeld: (why: string) => void,
): Promise<{ session: SessionDetail; turn: Turn }> {
  for (let [sessionId, said] = [session, ""]; ; await pause(LOOK_MS)) {
    const progress = (await progressOf(sources, sessionId, id)) ?? { waitsIn: sessionId, held: null };
    if ("turn" in progress) {
      if (progress.turn.endedAt !== null) return progress;
    } else {
      sessionId = progress.waitsIn;
      if (progress.held && progress.held !== said) onHeld(progress.held);
      said = progress.held ?? "";
    }
  }
}

const opening = (text: string): string => text.replace(/[^\p{L}\p{N}]/gu, "").slice(0, COMPARED_LENGTH);

/** The journal keeps only the start of an answer, by which the whole is found in the transcript. */
function wholeAnswer(sources: Sources, id: string, turn: Turn): Promise<string | undefined> {
  return withSession(sources, id, async ({ conversation }) => {
    const { items } = await conversation({ onlyAnswers: true, limit: ANSWERS_READ });
    // Read after the answers, so that the turn of each is known.
    const turns = (await withSessions(sources, ({ detail }) => detail(id)))?.turns ?? [];
    const nextTurnAt = turns.find(({ startedAt }) => startedAt > turn.startedAt)?.startedAt;
    const answers = items.flatMap((item) => (item.type === "answer" ? item : []));
    const isInTime = ({ at }: { at: number | null }): boolean => at === null || at <= (nextTurnAt ?? at);
    const { message, startedAt } = turn;
    if (message === null) return answers.findLast((answer) => (answer.at ?? 0) >= startedAt && isInTime(answer))?.text;
    const fitting = answers.filter(({ text }) => opening(text).startsWith(opening(message)));
    return (fitting.findLast(isInTime) ?? fitting[0])?.text;
  });
}

/**
 * Waits for the end of the turn that a prompt began or entered, and returns that turn's answer. It throws if the turn
 * failed or was interrupted. `onHeld` is told when the prompt's queue begins to wait for the user.
 */
export async function waitForAnswer(
  sources: Sources,
  receipt: PromptReceipt,
  onHeld: (why: string) => void = () => {},
): Promise<string> {
  if (isReceiptOfSend(receipt))
    throw new FleetError("The prompt was sent, but through an older fleet, which doesn't tell which turn took it.", {
      hint: "Use `fleet wait`, then `fleet last`.",
    });
  const { session, turn } = await endedTurn(sources, receipt, onHeld);
  if (turn.outcome === "interrupted") throw new FleetError(`The turn of ${session.name} was interrupted.`);
  if (turn.outcome !== "done") {
    const cause = (session.state === "failed" && session.activity) || turn.outcome;
    throw new FleetError(`The turn of ${session.name} failed: ${oneLine(cause ?? "")}`);
  }
  // Where the hook doesn't carry the last message, the journal may so far have an earlier one of this turn.
  const lag = sources.adapters.find(({ name }) => name === session.tool)?.evidence?.transcript?.lastMessageLag;
  if (lag) await pause(lag);
  const known = lag ? { ...turn, message: null } : turn;
  const answer = await within(WRITTEN_WITHIN_MS, () => wholeAnswer(sources, session.id, known), LOOK_MS);
  if (answer !== undefined) return answer;
  throw new FleetError(`The turn of ${session.name} is over, and its transcript has no answer to it.`, {
    hint: "`fleet log` shows the conversation.",
  });
}
