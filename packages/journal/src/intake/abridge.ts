import { type FleetEvent, LIMITS, type RequestDetail } from "@fleet/protocol";
import { clip, closingQuestion, summaryLine } from "@fleet/protocol/internal";

const NAME_LENGTH = 1024;
const PROMPT_LENGTH = 2000;
const INPUT_LENGTH = 400;
const DETAIL_LENGTH = 8000;
/** The limit for all of a call's changes together. It is large, because comparing files needs their whole text. */
const CHANGES_LENGTH = 128_000;
const MOST_CHANGES = 100;
const MOST_SUBAGENTS = 100;
const MOST_BACKGROUND = 20;

function abridgeInput(input: FleetEvent["tool_input"]): FleetEvent["tool_input"] {
  if (input === null || typeof input === "string") return input && clip(input, INPUT_LENGTH);
  const short: Record<string, unknown> = {};
  for (const key of Object.keys(input).slice(0, 8)) {
    const value = input[key];
    if (typeof value === "string") short[clip(key, 64)] = clip(value, INPUT_LENGTH);
    else if (typeof value !== "object") short[clip(key, 64)] = value;
  }
  return short;
}

function abridgeDetail(detail: RequestDetail): RequestDetail {
  const short = { ...detail };
  const { changes, cwd } = detail;
  for (const key of ["command", "note", "path", "diff", "text"] as const) {
    const value = detail[key];
    if (!value || value.length <= DETAIL_LENGTH) continue;
    short[key] = clip(value, DETAIL_LENGTH);
    const isInChanges = changes && (key === "path" || key === "diff");
    if (!isInChanges) short.cut = true;
  }
  if (cwd && cwd.length > NAME_LENGTH) Object.assign(short, { cwd: clip(cwd, NAME_LENGTH), cut: true });
  if (changes && JSON.stringify(changes).length > CHANGES_LENGTH) {
    short.cut = true;
    short.changes = changes.slice(0, MOST_CHANGES).map(({ path, action, moveTo }) => ({
      path: clip(path, NAME_LENGTH),
      action,
      moveTo: moveTo && clip(moveTo, NAME_LENGTH),
    }));
  }
  if (JSON.stringify(detail.questions).length > DETAIL_LENGTH) Object.assign(short, { questions: null, cut: true });
  return short;
}

/** Cuts an event to the size that the journal keeps. */
export function abridge<T extends FleetEvent>(event: T): T {
  const short = { ...event };
  for (const key in event) {
    const value = event[key];
    if (typeof value !== "string" || value.length <= LIMITS.lastMessageLength) continue;
    const isMessage = key === "last_assistant_message" || key === "message";
    const length = isMessage ? LIMITS.lastMessageLength : key === "prompt" ? PROMPT_LENGTH : NAME_LENGTH;
    Object.assign(short, { [key]: clip(value, length) });
  }
  const { last_assistant_message: message, paths } = event;
  const question = message && message !== short.last_assistant_message && closingQuestion(message);
  if (question) short.question = question;
  if (paths) short.paths = paths.slice(0, MOST_CHANGES).map((path) => clip(path, NAME_LENGTH));
  if (event.offered_rules) short.offered_rules = undefined;
  short.tool_input = abridgeInput(event.tool_input);
  short.detail &&= abridgeDetail(short.detail);
  if (event.background) short.background = event.background.slice(0, MOST_BACKGROUND).map((line) => summaryLine(line));
  short.subagents &&= short.subagents.slice(0, MOST_SUBAGENTS).map((id) => clip(id, NAME_LENGTH));
  return short;
}
