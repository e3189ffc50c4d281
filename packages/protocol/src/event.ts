import * as z from "zod";
import { ChangeCounts } from "./changes.js";
import { added, count, flag, lenient, openEnum, text } from "./lenient.js";
import { RequestDetail, RequestKind } from "./request.js";
import { Session } from "./session.js";
import { sparseReader } from "./sparse.js";
import { Terminal } from "./terminal.js";
import { LimitReading, SessionUsage } from "./usage.js";

export const EventName = openEnum([
  "SessionStart",
  "SessionInfo",
  "SessionEnd",
  "UserPromptSubmit",
  "PreToolUse",
  "PostToolUse",
  "ToolsSettled",
  "Request",
  "Answer",
  "RequestResolved",
  "Reply",
  "Queue",
  "InterruptSent",
  "Notification",
  "SubagentStart",
  "SubagentStop",
  "Stop",
  "StopConfirmed",
  "StopFailure",
  "Interrupt",
  "Status",
  "Found",
  "ProcessExit",
  "Mirror",
  "Seen",
  "Mute",
  "Unmute",
  "Rename",
]);
export type EventName = z.infer<typeof EventName>;

/** Pids repeat, so a process is its pid and its start time. */
export const ProcessId = z.object({
  pid: z.number().int().positive(),
  start: z.string(),
  /** The pid namespace in which the pid counts. */
  space: z.string().optional(),
});
export type ProcessId = z.infer<typeof ProcessId>;

export const FleetEvent = z.object({
  event: EventName,
  session_id: text,
  /** The adapter's name. */
  tool: text,
  /** Unix milliseconds. */
  timestamp: lenient(z.number().nonnegative()),
  cwd: text,
  model: text,
  term_program: text,
  iterm_session_id: text,
  /** The hook's process. */
  pid: count,
  /** The agent's process, as the sender saw it. */
  ppid: count,
  /** The profile that the agent was launched with. */
  fleet_model_name: text,
  tool_name: text,
  tool_input: lenient(z.union([z.string(), z.record(z.string(), z.unknown())])),
  last_assistant_message: text,
  message: text,
  notification_type: text,

  turn_id: text,
  /** Set on the events of a subagent. One that doesn't know its parent gives this as `session_id` too. */
  agent_id: text,
  agent_type: text,
  tool_use_id: text,
  /** A tool call or a request in one line. */
  summary: text,
  /** On `PostToolUse`: the call failed. On `SessionEnd`: a headless turn that is still open has failed. */
  failed: flag,
  /** Null on a prompt that the agent gave itself. */
  prompt: text,
  /** When `last_assistant_message` was said, if it was read from a transcript that may not have this turn yet. */
  message_at: added(z.number()),
  /** On `UserPromptSubmit`: it enters the running turn. */
  joins_turn: added(z.boolean()),
  /** Why a session started or ended, or a turn failed. */
  reason: text,
  request_id: text,
  /** On `Request`: the agent's own id for it, by which its plugin answers it. */
  agent_request_id: added(z.string()),
  /** On `Request`: the rules that the agent offers to save, in its own form. The journal leaves them out. */
  offered_rules: added(z.array(z.unknown())),
  request_kind: lenient(RequestKind),
  /** On `Request`: its dialog stays open after the turn has ended. */
  outlasts_turn: flag,
  /** On `Request`: it holds up no call, and stays until it is resolved or the turn ends. */
  outlasts_call: added(z.boolean()),
  /** Set by fleet if the request's hook can wait for an answer. True if waiting would hide the agent's own prompt. */
  hides_prompt: added(z.boolean()),
  detail: lenient(RequestDetail),
  /** On `Stop`: the subagents that work on. Null when the agent doesn't say. */
  subagents: lenient(z.array(z.string())),
  /** With `subagents`: others, which the list can't name, may be at work too. */
  subagents_partial: added(z.boolean()),
  /** On `Stop` and `Status`: the commands that run on in the background, a line each. */
  background: added(z.array(z.string())),
  /** On `SubagentStop`: the parent goes on by itself. On `ToolsSettled`: the agent asks its model again. */
  resumes: flag,
  /** On `Status`: what the evidence shows. */
  status: lenient(openEnum(["working", "waiting", "idle"])),
  /** The user's name for the session, which also becomes its `name`. On `Rename`, only its title; null removes that. */
  title: text,
  /** What the agent calls the task. */
  agent_title: added(z.string()),
  /** On `PreToolUse`: the files that the call would change. By default, those that `describe` names. */
  paths: added(z.array(z.string())),
  permission_mode: text,
  transcript_path: text,
  /** Nobody sits at a terminal. */
  headless: flag,
  /** On `SessionStart`: it takes the place of the earlier session of its process. */
  replaces: flag,
  /** With `replaces`: the process runs several sessions at once, so a working or waiting one is not replaced. */
  concurrent: flag,

  // fleet sets the rest itself, and ignores what a sender puts there.
  /** Where the event came from. */
  via: lenient(
    openEnum([
      "hook",
      "socket",
      "session-file",
      "status-file",
      "transcript",
      "pane",
      "process",
      "user",
      "http",
      "link",
      "daemon",
    ]),
  ),
  /** On what the user did through fleet: the kind of client that it was done in. */
  from: text,
  /** The agent's process, once it has been checked. */
  process: lenient(ProcessId),
  /** A daemon that serves many terminals ran the hook, so `ppid` does not identify the session's process. */
  in_daemon: flag,
  /** On `Stop`: another hook may yet make the agent go on. The turn ends at `StopConfirmed`. */
  unconfirmed: added(z.boolean()),
  /** On `Request`: it goes to the agent's own reviewer, which may decide without the user. */
  reviewed: added(z.boolean()),
  /** The session also has another process, which still runs. */
  beside: added(z.boolean()),
  /** On `SessionEnd` and `ProcessExit`: its tmux server or its machine went down under it. */
  lost: added(z.boolean()),
  /** The id of the session whose agent started this one's. */
  parent: added(z.string()),
  /** The process that shows a session which runs in the background. Null once it has ended. */
  viewer: added(ProcessId.nullable()),
  /** The variables that name a terminal or an agent's folder. */
  env: lenient(z.record(z.string(), z.string())),
  terminal: lenient(Terminal),
  /** The machine, if not this one. */
  host: text,
  /** On `Mirror`: the session as that machine's observer has it. Null once it has left the list. */
  mirror: lenient(Session),
  project: text,
  branch: text,
  /** The top folder of the git checkout that `cwd` is in. */
  checkout: added(z.string()),
  /** The commit that was checked out there. Empty if there was none yet. */
  commit: added(z.string()),
  usage: added(SessionUsage),
  /** The rate limits of the session's account. */
  limits: added(LimitReading),
  /** The size of the checkout's changes since the session began. */
  changes: added(ChangeCounts),
  /** The checkout had uncommitted changes when the session began. */
  began_dirty: added(z.boolean()),
  /** The closing question of a `last_assistant_message` that has been cut. */
  question: added(z.string()),
});
export type FleetEvent = z.infer<typeof FleetEvent>;

/** An event as a sender writes it: only `event` is required. */
export type EventInput = Pick<FleetEvent, "event"> &
  Partial<Omit<FleetEvent, "event" | "detail">> & { detail?: Partial<RequestDetail> | null };

const readEvent = /* @__PURE__ */ sparseReader(FleetEvent);

/** Reads a canonical event. Undefined when the value names no event. */
export function parseEvent(value: unknown): FleetEvent | undefined {
  const event = readEvent(value);
  if (event && event.tool === null) event.tool = text.parse((value as { _tool?: unknown })._tool);
  return event;
}
