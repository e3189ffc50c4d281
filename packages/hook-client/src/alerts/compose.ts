import { type Alert, type LimitWindow, type NotifyFile, oneLine, type Reason } from "@fleet/protocol";

/** Why a session wants the user. */
export interface Need extends Pick<Alert, "session" | "tool" | "project" | "branch" | "cwd"> {
  /** What the alert calls the session. It begins with the project. */
  name: string;
  /** A reason for `waiting` or `failed`, or `done`. */
  reason: Reason;
  text: string | null;
}

const WORDING: Record<string, { title: string; lead: string }> = {
  permission: { title: "needs permission", lead: "Allow?" },
  question: { title: "has a question", lead: "Asks:" },
  plan: { title: "has a plan", lead: "Plan:" },
  input: { title: "needs input", lead: "Needs:" },
  done: { title: "is done", lead: "Said:" },
  rate_limit: { title: "hit a rate limit", lead: "Error:" },
  auth: { title: "can't sign in", lead: "Error:" },
  billing: { title: "has a billing problem", lead: "Error:" },
  api: { title: "failed", lead: "Error:" },
  crash: { title: "crashed", lead: "Last:" },
};

const wordingOf = (reason: Reason): { title: string; lead: string } =>
  (Object.hasOwn(WORDING, reason) && WORDING[reason]) || { title: "needs you", lead: "Needs:" };

/** An event that is collected later than this after it happened raises no alert. */
export const FRESH_MS = 60_000;

/** Both lines start with fleet's own words, so that no program takes an agent's `-` or `[` for an option. */
export function alertOf({ name, ...need }: Need, kind: "need" | "reminder", { sound }: NotifyFile): Alert {
  const { reason } = need;
  const { title, lead } = wordingOf(reason);
  const text = oneLine(need.text ?? "") || null;
  return {
    kind,
    title: `fleet: ${oneLine(name, 80)} ${kind === "reminder" ? "still " : ""}${title}`,
    body: text ? `${lead} ${text}` : `It ${title}.`,
    ...need,
    text,
    sound,
    at: Date.now(),
  };
}

const SHORTEST_NAME = 12;

/** An alert in one line of a status bar. Where that is too long, the wording goes first, then the middle of the name. */
export function alertLine({ kind, reason, title, body, text }: Alert, width: number): string {
  const whole = `${title}. ${body}`;
  if (whole.length <= width || text === null || (kind !== "need" && kind !== "reminder")) return whole;
  const wording = ` ${kind === "reminder" ? "still " : ""}${wordingOf(reason).title}`;
  const name = [...title.slice("fleet: ".length, -wording.length)];
  const room = Math.max(SHORTEST_NAME, width - `fleet: . ${body}`.length);
  const short = name.length <= room ? name : [...name.slice(0, room - 5), "…", ...name.slice(-4)];
  return `fleet: ${short.join("")}. ${body}`;
}

export function limitAlert(
  account: string,
  tool: string,
  { name, usedPercent, resetsAt }: LimitWindow,
  settings: NotifyFile,
): Alert {
  const when =
    resetsAt && new Date(resetsAt).toLocaleString("en-GB", { weekday: "short", hour: "2-digit", minute: "2-digit" });
  const text = when ? `It resets ${when}.` : "Its agent doesn't say when it resets.";
  const need = {
    name: account,
    reason: "rate_limit",
    text,
    project: account,
    tool,
    session: null,
    branch: null,
    cwd: null,
  };
  const title = oneLine(`fleet: ${account} has used ${Math.floor(usedPercent)}% of its ${name} limit`);
  return { ...alertOf(need, "need", settings), kind: "limit", title, body: text };
}

export function testAlert(settings: NotifyFile): Alert {
  const need = { name: "", reason: "input", text: "Alerts reach you here.", project: "fleet" };
  const alert = alertOf({ ...need, session: null, tool: null, branch: null, cwd: null }, "need", settings);
  return { ...alert, kind: "test", title: "fleet: this is a test", body: need.text };
}

export const isWanted = ({ reason }: Need, { enabled, events }: NotifyFile): boolean =>
  enabled && (reason === "done" ? events.stop : events.notification);
