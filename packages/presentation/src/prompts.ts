import type { AlwaysRule, PromptReceipt, PromptTiming, Session, SessionDetail } from "@fleet/protocol";
import { oneLine } from "@fleet/protocol";
import { commandSign, isSlashCommand, resetOf } from "@fleet/protocol/internal";
import { plural } from "./sessions.js";
import { timeAhead } from "./time.js";

export const savedIn = (always: AlwaysRule): string => `It is saved in ${always.savedIn}.`;

export function receiptWords(name: string, { status, held }: PromptReceipt): string {
  if (status === "queued")
    return held ? `Queued for ${name}, whose queue waits for your word. ${held}` : `Queued for ${name}.`;
  if (status === "steered") return `It has entered the turn of ${name}.`;
  if (status === "handed") return `${name} takes it in at its next step. Until then it is listed in the queue.`;
  return status === "ran" ? `${name} has run it.` : `${name} has started on it.`;
}

export const interruptWords = ({ name, queued }: Session, note: string | null): string =>
  [`${name} was interrupted.`, note, queued && "Its queue waits for your word."].filter(Boolean).join(" ");

/** For a row, such as "2 queued". */
export const queueWords = ({ queued, queueHeld }: Session): string | undefined =>
  queued ? `${queued} queued${queueHeld ? ", held" : ""}` : undefined;

/** What would become of a reply that was sent now. Without `when`, the words say why it can't go. */
export interface ReplyPlan {
  when?: PromptTiming;
  words: string;
  canSteer?: boolean;
  /** It could also go at once. */
  canSendNow?: boolean;
}

function planFor(session: Session, detail: Pick<SessionDetail, "promptRefusal"> | undefined): ReplyPlan {
  const { actions = [], queued = 0, state } = session;
  const now = Date.now();
  const reset = actions.includes("prompt") ? resetOf(session, now) : undefined;
  if (reset)
    return { when: "reset", words: `It waits for the limit's reset, at ${timeAhead(reset, now)}.`, canSendNow: true };
  if (actions.includes("prompt"))
    return { when: "now", words: queued > 0 ? "It goes now, ahead of the queue." : "It goes now." };
  if (!actions.includes("queue")) return { words: detail?.promptRefusal ?? "fleet can't send this session a prompt." };
  const turn = state === "waiting" ? "its dialog is answered and the turn is over" : "the turn is over";
  const others = queued > 0 ? `, behind ${plural(queued, "other prompt")}` : "";
  return { when: "queue", words: `It waits until ${turn}${others}.`, canSteer: actions.includes("steer") };
}

export function replyPlan(
  session: Session,
  detail: Pick<SessionDetail, "promptRefusal"> | undefined,
  text: string,
): ReplyPlan {
  const [plan, sign] = [planFor(session, detail), commandSign(text)];
  if (!plan.when || !sign) return plan;
  const canRun = session.actions?.includes("command");
  // A lone slash may still become a command.
  if (canRun && (isSlashCommand(text) || text === "/"))
    return { ...plan, words: "It runs as a command, once you confirm." };
  return { ...plan, words: `It won't be sent: the agent would take ${sign} as a command. Put a word before it.` };
}

export const commandQuestion = (name: string, text: string): string => `Run the command ${oneLine(text)} in ${name}?`;
