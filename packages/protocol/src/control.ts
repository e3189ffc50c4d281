import * as z from "zod";
import { Alert, Delivery } from "./alert.js";
import { Changes, PatchChoice } from "./changes.js";
import { Conversation, ConversationQuery } from "./conversation.js";
import { PromptReceipt, PromptTiming, QueuedPrompt } from "./prompt.js";
import { HostName } from "./remote.js";
import { Answer } from "./request.js";
import { Session, SessionDetail, SessionSetting } from "./session.js";
import { JournalEntry, SkippedFile } from "./stored.js";

// control.sock carries JSON lines. A client sends `{v, id, method, ...}` and gets `{id, result}` or `{id, error}`.
// After `subscribe` it also gets updates, which have a `type` and no `id`.

export const Topic = z.enum(["sessions", "events"]);
export type Topic = z.infer<typeof Topic>;

const method = <Name extends string, Shape extends z.ZodRawShape>(name: Name, shape: Shape) =>
  z.object({ method: z.literal(name), ...shape });

/** The kind of client that acts. A `command` is refused until `control.enabled` is set. */
export const Origin = z.enum(["dashboard", "command", "web"]);
export type Origin = z.infer<typeof Origin>;

const pid = z.number().int().positive().nullable();

/** What a waiting hook receives after the result of its `hold` call. A decision with empty output releases it. */
export const HoldMessage = z.discriminatedUnion("type", [
  z.object({ type: z.literal("heartbeat") }),
  z.object({ type: z.literal("decision"), output: z.string() }),
]);
export type HoldMessage = z.infer<typeof HoldMessage>;

export const ControlCall = z.discriminatedUnion("method", [
  method("ping", {}),
  method("status", {}),
  method("list", {}),
  method("show", { session: z.string() }),
  /** The one session that a user's words mean, even if it has ended. `cwd` is where a relative folder starts. */
  method("find", { selector: z.string(), cwd: z.string().optional() }),
  method("setting", { session: z.string() }),
  method("conversation", { session: z.string(), ...ConversationQuery.shape }),
  method("changes", { session: z.string(), patches: PatchChoice.optional() }),
  /** An empty title removes the user's own. */
  method("rename", { session: z.string(), title: z.string() }),
  method("subscribe", { topics: z.array(Topic) }),
  method("hold", {
    request: z.string().regex(/^[\w-]{8,64}$/),
    tool: z.string(),
    event: z.string().optional(),
    ppid: pid,
    pid,
    space: z.string().optional(),
    env: z.record(z.string(), z.string()),
    at: z.number(),
    payload: z.unknown(),
    /** The request has been recorded already, through the inbox or by an earlier observer. */
    isRecorded: z.boolean().optional(),
  }),
  method("answer", { session: z.string(), request: z.string(), answer: Answer, from: Origin }),
  /** The same as `prompt` with `when: "now"`. */
  method("send", { session: z.string(), text: z.string(), from: Origin }),
  method("prompt", {
    session: z.string(),
    text: z.string(),
    when: PromptTiming,
    /** The user has confirmed that this slash command is to run. */
    isCommand: z.boolean().optional(),
    from: Origin,
  }),
  method("interrupt", { session: z.string(), from: Origin }),
  /** The prompts that wait: those of one session, or all. */
  method("queue", { session: z.string().optional() }),
  /** Removes one prompt of a session's queue, or all. */
  method("unqueue", { session: z.string(), prompt: z.string().optional(), from: Origin }),
  /** Lets a queue that waits for the user's word go on. */
  method("resume", { session: z.string(), from: Origin }),
  method("ingest", { tool: z.string(), event: z.string().optional(), host: HostName, payload: z.unknown() }),
  /** hosts.json or web.json has changed. */
  method("reload", {}),
  method("away", { on: z.boolean() }),
  method("peek", { session: z.string() }),
  method("stop", { session: z.string(), from: Origin.optional() }),
  method("mark", { session: z.string(), as: z.enum(["Seen", "Mute", "Unmute"]) }),
  /** A dashboard offers its terminal for alerts, and repeats the offer every few seconds. */
  method("attend", {
    openedAt: z.number(),
    env: z.record(z.string(), z.string()),
    /** The session whose request is on its screen, and when its user last pressed a key. */
    shows: z.object({ session: z.string(), pressedAt: z.number() }).optional(),
  }),
  /** `env` has the variables that identify the caller's tmux pane. */
  method("testAlert", { env: z.record(z.string(), z.string()) }),
]);
export type ControlCall = z.infer<typeof ControlCall>;

export const ObserverStatus = z.object({
  pid: z.number(),
  version: z.string(),
  startedAt: z.number(),
  now: z.number(),
  /** The other machines that are connected. */
  hosts: z.array(z.string()),
  seq: z.number(),
  sessions: z.number(),
  away: z.boolean(),
  skipped: SkippedFile,
  /** What is going wrong right now, by the part that it affects. */
  faults: z.record(z.string(), z.string()),
});
export type ObserverStatus = z.infer<typeof ObserverStatus>;

export const ControlResults = z.object({
  ping: z.null(),
  status: ObserverStatus,
  list: z.array(Session),
  show: SessionDetail,
  find: Session,
  setting: SessionSetting,
  conversation: Conversation,
  changes: Changes,
  rename: z.null(),
  subscribe: z.null(),
  hold: z.object({ held: z.boolean() }),
  answer: z.null(),
  send: z.null(),
  prompt: PromptReceipt,
  /** `note` tells of what goes on although the turn has ended. */
  interrupt: z.object({ note: z.string().nullable() }),
  queue: z.array(QueuedPrompt),
  /** How many were removed. */
  unqueue: z.number(),
  resume: z.null(),
  ingest: z.null(),
  reload: z.null(),
  away: z.null(),
  peek: z.string(),
  stop: z.null(),
  mark: z.null(),
  /** The channels that are on. */
  attend: z.array(z.string()),
  testAlert: z.array(Delivery),
});
export type ControlResults = z.infer<typeof ControlResults>;

export const Update = z.discriminatedUnion("type", [
  /** First, and again after `lagged`. It replaces all that the subscriber knew. */
  z.object({ type: z.literal("snapshot"), seq: z.number(), sessions: z.array(Session), away: z.boolean() }),
  z.object({ type: z.literal("away"), on: z.boolean() }),
  z.object({ type: z.literal("session"), seq: z.number(), session: Session }),
  z.object({ type: z.literal("removed"), session: z.string() }),
  z.object({ type: z.literal("event"), entry: JournalEntry }),
  z.object({ type: z.literal("lagged"), missed: z.number() }),
  /** Tells one dashboard that sent `attend` to alert in its terminal. `passthrough` means that it runs in tmux. */
  z.object({
    type: z.literal("ring"),
    as: z.enum(["bell", "osc9", "osc99", "osc777"]),
    passthrough: z.boolean(),
    alert: Alert,
  }),
]);
export type Update = z.infer<typeof Update>;
