import * as z from "zod";
import { ChangeCounts } from "./changes.js";
import { RequestEffect } from "./effect.js";
import { added, lenient, openEnum } from "./lenient.js";
import { AlwaysRule, AnswerForm, Mode, RequestDetail, RequestKind } from "./request.js";
import { Terminal } from "./terminal.js";
import { AccountLimits, SessionUsage } from "./usage.js";

export const STATES = ["waiting", "failed", "active", "thinking", "idle", "offline"] as const;

export const State = openEnum(STATES);
export type State = z.infer<typeof State>;

export const Reason = openEnum([
  ...(["permission", "question", "plan", "input"] as const),
  ...(["rate_limit", "auth", "billing", "api", "crash"] as const),
  ...(["new", "done", "interrupted", "found", "exited"] as const),
]);
export type Reason = z.infer<typeof Reason>;

export const SessionRequest = z.object({
  id: z.string(),
  kind: RequestKind,
  summary: z.string(),
  answerable: z.boolean(),
  /** The answers that fleet can give it now. */
  forms: z.array(AnswerForm),
  /**
   * How an answer gets there. `hook`: a hook waits while the agent's dialog is open. `away`: a hook waits and the
   * dialog is kept back. `key`: by a key press in the tmux pane. `channel`: through the agent's plugin or daemon.
   */
  by: openEnum(["hook", "away", "key", "channel"]).nullable(),
  /** The type of the answer that was sent. It is set until the agent is seen to continue. */
  sent: z.string().nullable(),
  /** For a plan that fleet can approve: the modes that may follow. The first is the default. */
  modes: added(z.array(Mode)),
  /** The rule that an approval can save, so that the agent doesn't ask again. */
  always: added(AlwaysRule),
  /** The revision of the request's effect, once a client has asked for it. When it changes, read the effect again. */
  revision: added(z.string()),
  since: z.number(),
});
export type SessionRequest = z.infer<typeof SessionRequest>;

/** Something that fleet can do with a session, besides answering its requests. `command`: run a slash command. */
export const SessionAction = openEnum(["prompt", "command", "queue", "steer", "interrupt"]);
export type SessionAction = z.infer<typeof SessionAction>;

/** A row of the list. Times are Unix milliseconds. */
export const Session = z.object({
  /** `TOOL:SESSION`, after `HOST/` when it is remote. */
  id: z.string(),
  /** The agent's own id. */
  sessionId: z.string(),
  tool: z.string(),
  name: z.string(),
  /** Its task: the user's name for it, else the agent's title, else its first prompt. */
  title: added(z.string()),
  /** Names and titles that it had before. They still select it. */
  formerNames: added(z.array(z.string())),
  state: State,
  reason: Reason.nullable(),
  /** When the current state began. */
  since: z.number(),
  /** False from a finished or failed turn until the user has looked. */
  seen: z.boolean(),
  cwd: z.string().nullable(),
  branch: z.string().nullable(),
  model: z.string().nullable(),
  profile: z.string().nullable(),
  pid: z.number().nullable(),
  host: z.string().nullable(),
  /** For a session of another machine's observer. While it is `down`, this is the last that was known. */
  link: lenient(z.enum(["up", "down"])),
  terminal: Terminal.nullable(),
  prompt: z.string().nullable(),
  /** What it asks for, does or failed on, in one line. */
  activity: z.string().nullable(),
  /** The first 500 characters of what it has said in its latest turn. */
  lastMessage: z.string().nullable(),
  /** The closing question of that message, if `lastMessage` is cut before it, or one that the turn left unanswered. */
  question: added(z.string()),
  /** How its checkout differed from the commit at which it began, when its latest turn had ended. */
  changes: added(ChangeCounts),
  requests: z.array(SessionRequest),
  /** What fleet can do with it now, besides answering its requests. Release 0.1 doesn't say. */
  actions: added(z.array(SessionAction)),
  /** How many prompts wait in its queue, if any do. */
  queued: added(z.number()),
  /** Why they wait for the user's word. */
  queueHeld: added(z.string()),
  /** When the latest turn began. */
  turnStartedAt: lenient(z.number()),
  /** When anything was last heard of it. */
  updatedAt: z.number(),
  /** How many subagents are at work. */
  subagents: z.number(),
  /** The commands that its latest turn has left running in the background. */
  background: added(z.array(z.string())),
  /** The id of the session whose agent started this one's. */
  parent: added(z.string()),
  /** Set once its process has gone. A run's result, or a crash, stays on the list until it is seen. */
  ended: added(z.boolean()),
  /** For a session that fleet has started: the selector that it printed. It outlasts `/clear`. */
  launchId: added(z.string()),
  /** The other live sessions that have edited files which this one has edited too. Paths start at the checkout. */
  collisions: added(z.array(z.object({ session: z.string(), name: z.string(), files: z.array(z.string()) }))),
  usage: added(SessionUsage),
  /** The latest reading of its account's rate limits. */
  limits: added(AccountLimits),
  /** Set while it is known only from its process or its files, with no event from a hook. */
  unreported: added(z.boolean()),
  muted: z.boolean(),
});
export type Session = z.infer<typeof Session>;

export const ToolCall = z.object({
  id: z.string().nullable(),
  agentId: z.string().nullable(),
  name: z.string(),
  summary: z.string(),
  startedAt: z.number(),
  endedAt: z.number().nullable(),
  /** For how many milliseconds it has waited for the user, not counting a wait that goes on. */
  waited: added(z.number()),
  /** `unfinished`: refused, interrupted, or never heard of again. */
  result: openEnum(["running", "ok", "failed", "unfinished"]),
});
export type ToolCall = z.infer<typeof ToolCall>;

export const Turn = z.object({
  id: z.string().nullable(),
  prompt: z.string().nullable(),
  startedAt: z.number(),
  endedAt: z.number().nullable(),
  /** `done`, `interrupted` or the cause of a failure. Null while the turn is open. */
  outcome: Reason.nullable(),
  message: z.string().nullable(),
  /** The latest calls; `callCount` counts all. */
  calls: z.array(ToolCall),
  callCount: z.number(),
});
export type Turn = z.infer<typeof Turn>;

/** A change of state, and the event that caused it. */
export const Evidence = z.object({
  state: State,
  reason: Reason.nullable(),
  event: z.string(),
  via: z.string(),
  at: z.number(),
});
export type Evidence = z.infer<typeof Evidence>;

/** A prompt that fleet has sent. */
export const SentPrompt = z.object({
  id: z.string(),
  at: z.number(),
  /** When the agent's own prompt event came. */
  arrivedAt: z.number().nullable(),
});
export type SentPrompt = z.infer<typeof SentPrompt>;

export const SessionDetail = Session.extend({
  requests: z.array(
    SessionRequest.extend({
      detail: RequestDetail.nullable(),
      effect: added(RequestEffect),
      /** Why it is not answerable, and what would make it so. */
      refusal: z.string().nullable(),
    }),
  ),
  /** Why fleet can't send it a prompt, and what would make that work. */
  promptRefusal: added(z.string()),
  /** The latest prompts that fleet has sent it. */
  prompts: added(z.array(SentPrompt)),
  permissionMode: z.string().nullable(),
  /** The variables that lead to its terminal. */
  env: z.record(z.string(), z.string()),
  /** The latest turns, oldest first. */
  turns: z.array(Turn),
  /** The latest changes of state, oldest first. The last one explains the current state. */
  evidence: z.array(Evidence),
});
export type SessionDetail = z.infer<typeof SessionDetail>;

/** A request in full. */
export type OpenRequest = SessionDetail["requests"][number];

/** What it takes to start a session again as it was. */
export const SessionSetting = z.object({
  /** The variables that name its agent's folder. */
  account: z.record(z.string(), z.string()),
  permissionMode: z.string().nullable(),
  transcript: z.string().optional(),
});
export type SessionSetting = z.infer<typeof SessionSetting>;
