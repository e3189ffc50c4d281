import {
  ageOf,
  collisionDetails,
  colourOf,
  duration,
  gistOf,
  nextRequest,
  plural,
  requestHeading,
  stateWord,
  taskOf,
  usageWords,
  workClock,
} from "@fleet/presentation";
import { oneLine, type Session, type SessionDetail } from "@fleet/protocol";
import { type OpenRequest, TITLE_LENGTH } from "@fleet/protocol/internal";
import type { ShownRequest } from "../on-screen.js";
import { countSpans } from "../text/changes.js";
import { callLine, setting, whereabouts } from "../text/history.js";
import { bold, cut, dim, gap, indented, type Line, lineWidth, rule, type Span, span, spread } from "../text/line.js";
import { markdownLines } from "../text/markdown.js";
import { reasonLines, requestLines, subjectFirst } from "../text/request.js";
import { headline } from "../text/wording.js";
import { paragraph } from "../text/wrap.js";

export interface DetailProps {
  session: Session;
  /** It arrives a moment after the session, and may be a moment older. */
  detail: SessionDetail | undefined;
  width: number;
  height: number;
  now: number;
}

export interface DetailView {
  lines: Line[];
  shown?: ShownRequest;
}

export function stateLabel(session: Session, now: number): Span {
  // Seconds only for a wait: elsewhere they would redraw an idle screen for nothing.
  const age = duration(ageOf(session, now), session.state === "waiting" ? 2 : 1);
  return span(`${stateWord(session).toUpperCase()} ${age}`, { colour: colourOf(session), bold: true });
}

export const firstRequest = (session: Session, detail: SessionDetail | undefined): OpenRequest | undefined =>
  detail?.requests.find(({ id }) => id === nextRequest(session)?.id);

function atMost(lines: readonly Line[], count: number): Line[] {
  if (lines.length <= count) return [...lines];
  if (count < 2) return lines.slice(0, Math.max(0, count));
  return [...lines.slice(0, count - 1), [dim(`  … ${lines.length - count + 1} more lines: Space`)]];
}

/** What the session is waiting for or failed on, in at most `height` lines. */
function needView({ session, detail, width, now }: DetailProps, height: number): DetailView {
  const request = firstRequest(session, detail);
  if (!request) {
    const words = headline(session, now)
      .map(({ text }) => text)
      .join("");
    return { lines: atMost(paragraph(words, width, 2, { colour: colourOf(session) }), height) };
  }
  const whole = requestLines(request, session.cwd, width);
  const effect = whole.length > height ? subjectFirst(request, session.cwd, width) : whole;
  const reason = reasonLines(request, width);
  const lines = effect.length + reason.length <= height ? [...effect, ...reason] : effect;
  return { lines: atMost(lines, height), shown: { sessionId: session.id, request, isWhole: lines.length <= height } };
}

const collisionLines = (session: Session, width: number): Line[] =>
  collisionDetails(session)
    .slice(0, 2)
    .map((words) => cut([span(words, { colour: "yellow" })], width));

const FOUND =
  "fleet found this process, and it hasn't reported. Its session and state stay unknown until its first prompt; if it was started before the hooks were installed, restart it.";

/** Beside the list. */
export function sideDetail(props: DetailProps): DetailView {
  const { session, detail, width, height, now } = props;
  const turn = detail?.turns.at(-1);
  const section = (heading: Line, body: readonly Line[]): Line[] =>
    body.length > 0 ? [[], rule(width, heading), ...body] : [];
  const task = taskOf(session);
  const top = [
    spread([bold(session.name)], [stateLabel(session, now)], width),
    ...(task && task !== oneLine(session.prompt ?? "", TITLE_LENGTH) ? [cut([span(task)], width)] : []),
    [dim(whereabouts(session))],
    [dim(setting(detail ?? session))],
    ...(session.usage ? [[dim(usageWords(session).join(", "))]] : []),
    ...collisionLines(session, width),
  ];
  const isNeed = session.state === "waiting" || session.state === "failed";
  const need = isNeed ? needView(props, Math.min(height - 5, Math.max(4, height - 10))) : undefined;
  const needHeading = need?.shown
    ? requestHeading(need.shown.request)
    : session.state === "failed"
      ? "Failed"
      : "Waiting";
  const asked = turn?.prompt ? `You asked, ${duration(now - turn.startedAt)} ago` : "You asked";
  const head = [
    ...top,
    ...section([span(needHeading, { colour: colourOf(session), bold: true })], need?.lines ?? []),
    ...section([dim("Not reporting")], session.reason === "found" ? paragraph(FOUND, width) : []),
    ...section(
      [dim("Asks you")],
      session.question && session.state === "idle" ? paragraph(session.question, width) : [],
    ),
    ...section(
      [dim("Changed")],
      session.changes?.files
        ? [[span(`  ${plural(session.changes.files, "file")}  `), ...countSpans(session.changes)]]
        : [],
    ),
    ...section([dim(asked)], session.prompt ? atMost(paragraph(session.prompt, width), 3) : []),
  ];
  // The calls and the last message share what is left. A finished turn is mostly about its message.
  const message = indented(markdownLines(session.lastMessage ?? "", width - 2), 2);
  const room = height - head.length - (message.length > 0 ? 4 : 2);
  const messageRoom = Math.min(
    message.length,
    Math.max(room - (turn?.calls.length ?? 0), Math.ceil(room * (turn?.endedAt ? 0.6 : 0.3))),
  );
  const calls = room > messageRoom ? (turn?.calls.slice(messageRoom - room) ?? []) : [];
  const lines = [
    ...head,
    ...section(
      [dim(`${turn?.endedAt ? "Last" : "This"} turn: ${plural(turn?.callCount ?? 0, "tool")}`)],
      calls.map((call) => callLine(call, workClock(session, now), width)),
    ),
    ...section([dim("Last said")], atMost(message, messageRoom)),
    ...section(
      [dim("Still running")],
      (session.background ?? []).map((command) => cut([gap(2), span(command)], width)),
    ),
  ];
  return { lines: lines.slice(0, height), shown: need?.shown };
}

/** Where the session runs comes before what it has used, which is left out if both don't fit. */
function bottomTitle({ session, width, now }: DetailProps): Line {
  const left = [bold(session.name), gap(3), dim(`${session.tool}   ${whereabouts({ ...session, pid: null })}`)];
  const right = [...(session.changes?.files ? [...countSpans(session.changes), gap(2)] : []), stateLabel(session, now)];
  const usage = usageWords(session).map((words) => dim(`${words}  `));
  const hasRoom = lineWidth([...left, ...usage, ...right]) + 2 <= width;
  return spread(left, [...(hasRoom ? usage : []), ...right], width);
}

/** Under the list, where the screen is too narrow for both. */
export function bottomDetail(props: DetailProps): DetailView {
  const { session, detail, width, height, now } = props;
  const labelled = (label: string, text: string | null): Line[] =>
    text ? [cut([dim(`${label}: `), span(oneLine(text))], width)] : [];
  const isNeed = session.state === "waiting" || session.state === "failed";
  if (height <= 3) return needView(props, height);

  const need = isNeed ? needView(props, height - 2) : undefined;
  const heading = need?.shown
    ? [[span(`${requestHeading(need.shown.request)}:`, { colour: "yellow", bold: true })]]
    : [];
  const top = [
    bottomTitle(props),
    ...heading,
    ...(need?.lines ?? []),
    ...collisionLines(session, width),
    ...labelled("You asked", session.prompt),
  ];
  const running = labelled("Still running", session.background?.join(", ") ?? null);
  const room = height - top.length - running.length;
  const message = session.state === "idle" && room > 2 ? markdownLines(session.lastMessage ?? "", width - 2) : [];
  const said =
    message.length > 1 && message.length < room
      ? [[dim("Last said:")], ...indented(message, 2)]
      : labelled("Last said", gistOf(session));
  const calls = need || room <= said.length ? [] : (detail?.turns.at(-1)?.calls.slice(said.length - room) ?? []);
  const middle =
    session.reason === "found"
      ? paragraph(FOUND, width, 0)
      : calls.map((call) => callLine(call, workClock(session, now), width));
  return { lines: [...top, ...middle, ...said, ...running].slice(0, height), shown: need?.shown };
}
