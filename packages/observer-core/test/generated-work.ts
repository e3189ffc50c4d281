import fc from "fast-check";
import {
  answer,
  ask,
  by,
  call,
  type Event,
  exit,
  finish,
  inProcess,
  prompt,
  quit,
  result,
  settled,
  spawn,
  start,
  stop,
  timeOf,
} from "./story.js";

/** An event, and the need that it raises. */
type Line = Event | [Event, string];

const pause = (fields = {}) => stop({ unconfirmed: true, ...fields });
const approvedCall = (name: string, edit = (event: Event) => event): Line[] => [
  edit(call(name)),
  [edit(ask(name)), "permission"],
  edit(result(name)),
];
const beside = (pid: number) => (event: Event) => ({ ...event, ...inProcess(pid), ppid: pid, beside: true });

/** What may happen between a prompt and the end of the work that it asked for. Each leaves the agent at work. */
const EPISODES: Record<string, (name: string, pid: number) => Line[]> = {
  "a call": (name) => [call(name), result(name)],
  "an approved call": (name) => approvedCall(name),
  "a blocked stop": (name) => [pause({ last_assistant_message: name }), call(name), result(name)],
  "a blocked stop, then only words": (name) => [pause({ last_assistant_message: name }), settled({ resumes: true })],
  "a goal's next turn": (name) => [pause(), settled({ resumes: true, turn_id: name })],
  "a prompt typed ahead": (name) => [pause(), prompt(name)],
  "a workflow": (name) => [
    pause({ subagents: [name] }),
    ...approvedCall(name, (event) => by(name, event)),
    finish(name, { resumes: true }),
    prompt(null),
  ],
  "a teammate": (name) => [
    spawn(name),
    pause({ subagents: [], subagents_partial: true }),
    by(name, call(name)),
    by(name, result(name)),
    finish(name, { resumes: true }),
    prompt(null),
  ],
  "a question that holds up nothing": (name) => [
    [ask(name, { request_kind: "question", outlasts_call: true, request_id: name }), "question"],
    call("other"),
    result("other"),
    settled({ resumes: true }),
    answer({ request_id: name }),
  ],
  "a second terminal": (name, pid) => [
    call(name),
    [ask(name), "permission"],
    ...[start(), quit()].map(beside(pid)),
    exit(pid),
    result(name),
  ],
  "a headless run in the same session": (name, pid) => [
    ...[start(), prompt(name)].map(beside(pid)),
    ...approvedCall(name, beside(pid)),
    ...[pause(), quit()].map(beside(pid)),
  ],
};

const task = fc.record({
  episodes: fc.array(fc.constantFrom(...Object.keys(EPISODES)), { maxLength: 5, size: "max" }),
  isPrompted: fc.boolean(),
  isConfirmedTwice: fc.boolean(),
});

function linesOf(tasks, gaps: number[]) {
  let count = 0;
  const lines = [{ line: start(inProcess(100)) as Line, isOpen: false }];
  for (const { episodes, isPrompted, isConfirmedTwice } of tasks) {
    const work: Line[] = [
      isPrompted ? prompt(`task ${++count}`) : settled({ resumes: true }),
      ...episodes.flatMap((episode: string) => EPISODES[episode](`part ${++count}`, 200 + count)),
      pause({ subagents: [], last_assistant_message: `end ${++count}` }),
    ];
    const confirmed = { event: "StopConfirmed", via: "process" };
    const end: Line[] = [[confirmed, "done"], ...(isConfirmedTwice ? [confirmed] : [])];
    lines.push(...work.map((line) => ({ line, isOpen: true })), ...end.map((line) => ({ line, isOpen: false })));
  }
  let now = timeOf(0);
  return lines.map(({ line, isOpen }, index) => {
    const [event, need] = Array.isArray(line) ? line : [line];
    // A model takes a moment over each call and each answer.
    now += Math.max(gaps[index % gaps.length], /PreToolUse|Stop$/.test(event.event) ? 150 : 0);
    return { event: { ...event, timestamp: now }, need, isOpen };
  });
}

/** A session's events, each with the need that it raises and whether the user's work is still open after it. */
export const workBeyondPlainTurns = fc
  .tuple(
    fc.array(task, { minLength: 1, maxLength: 3 }),
    fc.array(fc.constantFrom(1, 150, 3000), { minLength: 1, maxLength: 5 }),
  )
  .map(([tasks, gaps]) => linesOf(tasks, gaps));
