import { LIMITS } from "@fleet/protocol";
import fc from "fast-check";
import {
  ask,
  by,
  call,
  type Event,
  exit,
  fail,
  finish,
  inProcess,
  interrupt,
  prompt,
  quit,
  result,
  settled,
  spawn,
  start,
  status,
  stop,
  timeOf,
} from "./story.js";

/** An event, and the state that it must lead to. */
type Line = [Event, string];

const callPlan = fc.record({
  summary: fc.constantFrom("build", "test"),
  course: fc.constantFrom("runs", "asks", "approved", "refused"),
});
const calls = fc.array(callPlan, { maxLength: 2 });
const turnPlan = fc.record({
  calls,
  subagent: fc.option(fc.record({ inBackground: fc.boolean(), calls }), { freq: 2 }),
  cutShort: fc.boolean(),
  end: fc.constantFrom("done", "done", "interrupted", "auth"),
  showsStatus: fc.boolean(),
  thenResumed: fc.constantFrom(false, false, true),
});
const sessionPlan = fc.record({
  hasIds: fc.boolean(),
  turns: fc.array(turnPlan, { minLength: 1, maxLength: 3 }),
  exit: fc.constantFrom("none", "none", "quit", "crash"),
  gaps: fc.array(fc.constantFrom(1, 150, 3000), { minLength: 1, maxLength: 5 }),
});

function linesOf({ hasIds, turns, exit: last }): Line[] {
  let count = 0;
  let pid = 100;
  const id = () => (hasIds ? `id${++count}` : null);

  function callLines({ summary, course }, after: string): Line[] {
    const ids = { tool_use_id: id() };
    const lines: Line[] = [[call(summary, ids), "active"]];
    if (course !== "runs") lines.push([ask(summary), "waiting/permission"]);
    if (course === "approved") lines.push([status("working"), "active"]);
    return [...lines, [course === "refused" ? settled() : result(summary, ids), after]];
  }

  function subagentLines({ inBackground, calls }, name: string): Line[] {
    const ids = { tool_use_id: id() };
    const launch: Line[] = [
      [call("Agent", ids), "active"],
      [spawn(name), "active"],
    ];
    const work = calls
      .flatMap((plan) => callLines(plan, "active"))
      .map(([event, state]) => [event.status ? event : by(name, event), state]);
    const end = finish(name, { resumes: true });
    if (!inBackground) return [...launch, ...work, [end, "active"], [result("Agent", ids), "thinking"]];
    const pause = stop({ subagents: hasIds ? [name] : null });
    return [
      ...launch,
      [result("Agent", ids), "active"],
      [pause, "active"],
      ...work,
      [end, "thinking"],
      [prompt(null), "thinking"],
    ];
  }

  function turnLines(turn, index: number): Line[] {
    const [end, state] = {
      done: [stop({ subagents: hasIds ? [] : null }), "idle/done"],
      interrupted: [interrupt(), "idle/interrupted"],
      auth: [fail("auth"), "failed/auth"],
    }[turn.end];
    const lines: Line[] = [[prompt(`task ${index}`), "thinking"]];
    if (turn.showsStatus) lines.push([status("working"), "thinking"]);
    if (turn.subagent) lines.push(...subagentLines(turn.subagent, `kid${index}`));
    lines.push(...turn.calls.flatMap((plan) => callLines(plan, "thinking")));
    if (turn.cutShort && turn.end === "interrupted")
      lines.push([call("cut", { tool_use_id: id() }), "active"], [ask("cut"), "waiting/permission"]);
    lines.push([end, state]);
    if (turn.showsStatus) lines.push([status("idle"), state]);
    if (turn.thenResumed) lines.push([quit(inProcess(pid)), "offline/exited"], [start(inProcess(++pid)), "idle/new"]);
    const turn_id = id();
    return lines.map(([event, after]) => [event.status ? event : { turn_id, ...event }, after]);
  }

  const lines: Line[] = [[start(inProcess(pid)), "idle/new"], ...turns.flatMap(turnLines)];
  if (last === "quit") lines.push([quit(inProcess(pid)), "offline/exited"]);
  if (last === "crash") lines.push([prompt("last", { turn_id: id() }), "thinking"], [exit(pid), "failed/crash"]);
  return lines;
}

function sessionFrom(plan) {
  let now = timeOf(0);
  const lines = linesOf(plan);
  const events = lines.map(([event], index) => {
    // People take seconds over a prompt, and a model takes a moment over a call.
    now += Math.max(
      plan.gaps[index % plan.gaps.length],
      event.prompt ? 3000 : 0,
      event.event === "PreToolUse" ? 150 : 0,
    );
    return { ...event, timestamp: now };
  });
  return { events, states: lines.map(([, state]) => state) };
}

/** What an agent might really send, with or without ids, and the true state after each event. */
export const plausibleSession = sessionPlan.map(sessionFrom);

/** The same, within one life of one process, and with its last turn ended. */
export const finishedSession = sessionPlan.map((plan) =>
  sessionFrom({ ...plan, exit: "none", turns: plan.turns.map((turn) => ({ ...turn, thenResumed: false })) }),
);

const maybe = (...values) => fc.constantFrom(null, ...values);

/** Any event that the journal can hold, from few enough values that they meet. */
export const anyEvent = fc.record({
  event: fc.constantFrom(
    ...["SessionStart", "SessionInfo", "SessionEnd", "UserPromptSubmit", "PreToolUse", "PostToolUse", "ToolsSettled"],
    ...["Request", "RequestResolved", "Notification", "SubagentStart", "SubagentStop", "Stop", "StopFailure"],
    ...["Interrupt", "Status", "Found", "ProcessExit", "Seen", "Mute", "Unmute", "StopConfirmed", "constructor"],
  ),
  session_id: fc.constantFrom("s", "s", "s", "other", "pid-100"),
  timestamp: fc.oneof(
    fc.nat(20).map(timeOf),
    fc.nat(3000).map((ms) => timeOf(10) + ms),
    fc.constant(0),
  ),
  at: fc.constantFrom(timeOf(30), timeOf(30), timeOf(30), timeOf(5)),
  via: maybe("hook", "hook", "socket", "transcript", "status-file", "pane"),
  agent_id: maybe(null, null, "kid", ""),
  turn_id: maybe("1", "2"),
  tool_use_id: maybe("1", "2"),
  request_id: maybe(null, "r1", "held"),
  tool_name: maybe("Bash"),
  summary: maybe("x", "y"),
  prompt: maybe("a", ""),
  last_assistant_message: maybe("", "é".repeat(LIMITS.lastMessageLength)),
  reason: maybe("auth", "rate_limit", "billing", "crash"),
  request_kind: maybe("permission", "question", "plan", "input"),
  notification_type: maybe("permission_prompt", "idle_prompt"),
  status: maybe("working", "waiting", "idle", "dozing"),
  subagents: maybe([], ["kid"], ["kid", "kid", "other"]),
  failed: maybe(true),
  resumes: maybe(true),
  replaces: maybe(true),
  outlasts_turn: maybe(null, true),
  outlasts_call: maybe(null, true),
  unconfirmed: maybe(true),
  subagents_partial: maybe(null, true),
  headless: maybe(null, true),
  beside: maybe(true),
  parent: maybe(null, "agent:s", "agent:other"),
  ppid: maybe(100, 200),
  process: maybe(...[inProcess(100), inProcess(100, "gone"), inProcess(200)].map(({ process }) => process)),
  env: maybe({ TMUX: "/tmp/t,1,0", TMUX_PANE: "%1" }, { since: "5" }),
  cwd: maybe("/work/api", "/play/api", ""),
  title: maybe(null, "api", "\x1b[2J"),
});
