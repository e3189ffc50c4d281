import {
  accountLimits,
  clockTime,
  collisionDetails,
  colourOf,
  duration,
  limitWords,
  plural,
  requestHeading,
  savedIn,
  taskOf,
  usageWords,
  workClock,
} from "@fleet/presentation";
import type { Evidence, Session, SessionDetail, ToolCall, Turn } from "@fleet/protocol";
import type { OpenRequest } from "@fleet/protocol/internal";
import { revealHidden } from "@fleet/protocol/internal";
import { bold, cut, dim, gap, type Line, rule, type Span, span } from "./line.js";
import { shortPath } from "./path.js";
import { reasonLines, requestLines } from "./request.js";
import { columns } from "./table.js";
import { headline } from "./wording.js";
import { paragraph } from "./wrap.js";

const SHOWN_DURATION_MS = 3000;

const RESULTS = new Map<string, Span>([
  ["ok", span("ok  ", { colour: "green" })],
  ["failed", span("FAIL", { colour: "red", bold: true })],
  ["running", span("…   ", { colour: "cyan" })],
]);

const SOURCES = new Map([
  ["hook", "a hook"],
  ["socket", "a report"],
  ["session-file", "claude-code-fleet's file"],
  ["status-file", "the agent's status file"],
  ["transcript", "the agent's transcript"],
  ["pane", "its tmux pane"],
  ["process", "the process table"],
  ["http", "the HTTP API"],
  ["link", "its machine's observer"],
  ["user", "you"],
]);

export function whereabouts({ cwd, terminal, pid, host }: Session): string {
  const place =
    terminal &&
    (terminal.label === terminal.kind || !terminal.id ? terminal.label : `${terminal.kind} ${terminal.label}`);
  return [cwd && (host ? `${host}:${cwd}` : shortPath(cwd)), place, pid && `pid ${pid}`].filter(Boolean).join("   ");
}

export function setting({
  tool,
  model,
  profile,
  permissionMode,
}: Session & { permissionMode?: string | null }): string {
  return [tool, model, profile && `profile ${profile}`, permissionMode && `mode ${permissionMode}`]
    .filter(Boolean)
    .join(", ");
}

export function callLine(call: ToolCall, now: number, width: number): Line {
  const took = (call.endedAt ?? now) - call.startedAt - (call.waited ?? 0);
  const time = took >= SHOWN_DURATION_MS ? [dim(` (${duration(took)})`)] : [];
  const lead = [dim(`  ${clockTime(call.startedAt)} `), RESULTS.get(call.result) ?? dim("--  "), gap(1)];
  return [
    ...cut([...lead, ...(call.agentId ? [dim("↳ ")] : []), span(call.summary)], width - (time[0]?.text.length ?? 0)),
    ...time,
  ];
}

function turnLines(turn: Turn, now: number, width: number): Line[] {
  const facts = [
    turn.outcome?.replace("_", " ") ?? "open",
    duration((turn.endedAt ?? now) - turn.startedAt),
    plural(turn.callCount, "tool"),
  ];
  const unlisted = turn.callCount - turn.calls.length;
  return [
    [],
    rule(width, [bold(`Turn at ${clockTime(turn.startedAt)}`), dim(`  ${facts.join(", ")}`)]),
    ...(turn.prompt ? paragraph(`› ${turn.prompt}`, width, 2, { bold: true }) : []),
    ...(unlisted > 0 ? [[dim(`  ${plural(unlisted, "earlier call")}`)]] : []),
    ...turn.calls.map((call) => callLine(call, now, width)),
    ...(turn.message ? paragraph(turn.message, width) : []),
  ];
}

const stateWords = ({ state, reason }: Pick<Evidence, "state" | "reason">): string =>
  reason ? `${state} (${reason})` : state;

export function evidenceLines({ evidence }: SessionDetail, width: number): Line[] {
  const rows = evidence
    .toReversed()
    .map((step, index) => [
      [span(`  ${clockTime(step.at, true)}`, { dim: index > 0 })],
      [span(stateWords(step), { dim: index > 0 })],
      [span(`${step.event} from ${SOURCES.get(step.via) ?? step.via}`, { dim: index > 0 })],
    ]);
  return [[], rule(width, [bold("Why fleet believes this"), dim("  newest first")]), ...columns(rows, width)];
}

function answerLines({ modes = [], refusal, always }: OpenRequest, width: number): Line[] {
  const choices = modes.map(({ id, label }, index) => [
    [span(`  --mode ${id}`)],
    [span(label), dim(index === 0 ? "  (default)" : "")],
  ]);
  return [
    ...(choices.length > 0
      ? [[], [bold("  Once approved, it goes on in one of these modes:")], ...columns(choices, width)]
      : []),
    ...(always
      ? [
          [],
          [bold("  With --always, this rule is saved:")],
          ...paragraph(`${revealHidden(always.rule)}\n${savedIn(always)}`, width),
        ]
      : []),
    ...(refusal ? [[], ...paragraph(refusal, width, 2, { dim: true })] : []),
  ];
}

export function sessionReport(session: SessionDetail, now: number, width: number): Line[] {
  const state = span(stateWords(session), { colour: colourOf(session), bold: true });
  return [
    [bold(session.name), gap(3), state, span(` for ${duration(now - session.since, 2)}`)],
    ...(taskOf(session) ? [[span(taskOf(session) ?? "")]] : []),
    headline(session, now),
    ...collisionDetails(session).map((words) => [span(words, { colour: "yellow" })]),
    [dim(whereabouts(session))],
    [dim(`${setting(session)}   ${session.id}`)],
    ...(session.usage ? [[dim(usageWords(session).join(", "))]] : []),
    ...accountLimits([session], now).map((limits) => [dim(limitWords(limits, now))]),
    ...session.requests.flatMap((request) => [
      [],
      rule(width, [
        bold(requestHeading(request)),
        dim(`  request ${request.id}${request.answerable ? "" : ", not answerable"}`),
      ]),
      ...requestLines(request, session.cwd, width),
      ...reasonLines(request, width),
      ...answerLines(request, width),
    ]),
    ...session.turns.flatMap((turn) => turnLines(turn, workClock(session, now), width)),
    ...evidenceLines(session, width),
  ];
}
