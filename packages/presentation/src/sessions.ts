import { type Group, groupOf, LIMITS, oneLine, type Session, type SessionRequest } from "@fleet/protocol";
import { closingQuestion, firstSentence, resetOf } from "@fleet/protocol/internal";
import { duration, timeAhead } from "./time.js";

/** A piece of a line. Each screen has its own look for a tone; `lead` takes the session's colour. */
export interface Phrase {
  text: string;
  tone: "lead" | "plain" | "dim" | "doubt";
}

export const GROUP_HEADINGS: Record<Group, string> = {
  needs: "Needs you",
  done: "Done, not seen",
  working: "Working",
  idle: "Idle",
  found: "Found, not reporting",
  offline: "Offline",
};

const QUIET_MS = 90_000;
/** A call's own time is shown once it is long enough to matter. */
const LONG_CALL_MS = 10_000;

const ASKS = new Map([
  ["permission", "allow?"],
  ["question", "asks:"],
  ["plan", "plan:"],
]);
const FAILURES = new Map([
  ["rate_limit", "rate limited"],
  ["auth", "sign-in failed"],
  ["billing", "billing problem"],
  ["crash", "crashed"],
]);

export const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

const isWorking = (session: Session): boolean => groupOf(session) === "working";
const isQuiet = (session: Session, now: number): boolean => isWorking(session) && now - session.updatedAt >= QUIET_MS;

const plain = (text: string): Phrase => ({ text, tone: "plain" });
const dim = (text: string): Phrase => ({ text, tone: "dim" });
const lead = (text: string): Phrase => ({ text: `${text} `, tone: "lead" });
const doubt = (text: string): Phrase => ({ text: `${text}: `, tone: "doubt" });

/** The one word for a session's state, on every screen and in `fleet ls`. */
export const stateWord = (session: Pick<Session, "state" | "reason" | "seen">): string =>
  session.state === "waiting" || session.state === "failed" ? session.state : groupOf(session);

export function colourOf(session: Session): "yellow" | "red" | "cyan" | "green" | undefined {
  if (session.state === "waiting") return "yellow";
  if (session.state === "failed") return "red";
  if (isWorking(session)) return "cyan";
  return groupOf(session) === "done" ? "green" : undefined;
}

export function glyphText(session: Session, now: number): string {
  if (session.state === "waiting") return session.reason === "permission" ? "!" : "?";
  if (session.state === "failed") return "✗";
  if (isWorking(session)) return isQuiet(session, now) ? "~" : session.state === "active" ? "●" : "○";
  if (session.state === "offline") return "-";
  return session.seen ? "·" : "✓";
}

/** The time at which running calls stand: they make no progress while the session waits for the user. */
export const workClock = ({ state, since }: Session, now: number): number => (state === "waiting" ? since : now);

/** Working counts as one state here, or the age would start again with every tool call. */
export const ageOf = (session: Session, now: number): number =>
  now - (isWorking(session) ? (session.turnStartedAt ?? session.since) : session.since);

function workText(session: Session, now: number): Phrase[] {
  const subagents = session.subagents > 0 ? plural(session.subagents, "subagent") : null;
  const doing = [session.activity, subagents].filter(Boolean).join(", ");
  const what = doing ? plain(doing) : dim(session.state === "active" ? "working" : "thinking");
  if (isQuiet(session, now)) return [doubt(`quiet ${duration(now - session.updatedAt)}`), what];
  // With subagents, calls overlap, so the time in this state is not the duration of any one call.
  const isLong = session.activity !== null && session.subagents === 0 && now - session.since >= LONG_CALL_MS;
  return isLong ? [what, dim(` (${duration(now - session.since)})`)] : [what];
}

/** The first request that has no answer yet; or else the first. */
export const nextRequest = ({ requests }: Session): SessionRequest | undefined =>
  requests.find(({ sent }) => !sent) ?? requests[0];

export const takesReply = ({ actions = [] }: Session): boolean =>
  actions.includes("prompt") || actions.includes("queue");

/** The last answer's closing question, or else its first sentence. */
export function gistOf({ lastMessage, question }: Session): string {
  if (lastMessage === null) return question ?? "";
  const isCut = lastMessage.endsWith("…") && lastMessage.length >= LIMITS.lastMessageLength - 1;
  return question ?? (isCut ? undefined : closingQuestion(lastMessage)) ?? firstSentence(lastMessage);
}

/** What a session asks for, does or last said, in one line. */
export function headlinePhrases(session: Session, now: number): Phrase[] {
  const line = stateLine(session, now);
  return session.link === "down" ? [doubt("out of reach"), ...line.map(({ text }) => dim(text))] : line;
}

function stateLine(session: Session, now: number): Phrase[] {
  const { state, reason, activity, requests } = session;
  const request = nextRequest(session);
  if (request?.sent) return [dim(`${request.sent === "choose" ? "answer" : request.sent} sent: ${request.summary}`)];
  if (state === "waiting") {
    const more = requests.length > 1 ? [dim(`(1 of ${requests.length}) `)] : [];
    return [
      lead(ASKS.get(request?.kind ?? reason ?? "") ?? "needs input:"),
      ...more,
      plain(request?.summary || "see its terminal"),
    ];
  }
  if (state === "failed") {
    const reset = resetOf(session, now);
    const failure = `${FAILURES.get(reason ?? "") ?? "error"}${reset ? ` until ${timeAhead(reset, now)}` : ""}`;
    return [lead(`${failure}${activity ? ":" : ""}`), plain(oneLine(activity ?? ""))];
  }
  if (isWorking(session)) return workText(session, now);
  if (reason === "found") return [dim("found; state unknown until it reports")];
  if (reason === "interrupted") return [dim("interrupted")];
  const said = gistOf(session);
  if (state === "offline") return [dim(said ? `exited: ${said}` : "exited")];
  if (reason === "new") return [dim(said || (session.prompt ? "resumed" : "no prompt yet"))];
  const running = session.background ? [dim(`[${plural(session.background.length, "command")} running] `)] : [];
  return [...running, (session.seen ? dim : plain)(said || "done")];
}
