import type { EventInput } from "@fleet/protocol";
import * as z from "zod";
import type { HookInput } from "../../adapter.js";
import { failureReason, formFields, joinLines, lenient, text } from "../../helpers/index.js";
import { Measure, measured } from "./measure.js";
import { requestKind } from "./tools.js";

const Payload = z.object({
  session_id: z.string().min(1),
  hook_event_name: text,
  cwd: text,
  model: text,
  transcript_path: text,
  permission_mode: text,
  session_title: text,
  prompt_id: text,
  agent_id: text,
  agent_type: text,
  source: text,
  reason: text,
  prompt: text,
  tool_name: text,
  tool_input: lenient(z.record(z.string(), z.unknown())),
  tool_use_id: text,
  permission_suggestions: lenient(z.array(z.unknown())),
  message: text,
  notification_type: text,
  mcp_server_name: text,
  url: text,
  requested_schema: z.unknown().optional(),
  error: text,
  last_assistant_message: text,
  measure: lenient(Measure),
  background_tasks: lenient(z.array(z.object({ id: z.string(), type: text, description: text }))),
  /** The mod's batch of calls, each of which has its own time. */
  events: lenient(z.array(z.looseObject({}))),
  at: lenient(z.number()),
});
type Payload = z.infer<typeof Payload>;

// Other agents also run the hooks in Claude's settings, and each adds a field that Claude never sends.
const Foreign = z.union([
  z.object({ sessionId: z.string() }),
  z.object({ conversation_id: z.string() }),
  z.object({ timestamp: z.string() }),
]);

export const recognizes = ({ payload }: HookInput): boolean => !Foreign.safeParse(payload).success;

const PASTE_WRAPPER = /<pasted_content(?: [^<>]*)?>\n?|\n?<\/pasted_content(?: [^<>]*)?>/g;
/** What an editor or Claude itself puts before a prompt. */
const ADDED_CONTEXT = /^(?:\s*<(ide_opened_file|ide_selection|system-reminder)>.*?<\/\1>)+/s;

/** A prompt as the user gave it. Null for the one that Claude gives itself when background work ends. */
export function userWords(prompt: string | null): string | null {
  const words = prompt?.replace(ADDED_CONTEXT, "").replace(PASTE_WRAPPER, "");
  if (words === undefined || words.startsWith("<task-notification>")) return null;
  return words === prompt ? words : words.trim() || null;
}

/** Drops the "API Error" prefix, because a row has little room and already shows that the turn failed. */
export const errorWords = (message: string | null): string | undefined =>
  message?.replace(/^API Error: (Request rejected )?/, "");

/** Dialogs that fire no other hook, by the notification that Claude sends for them. */
const DIALOG_NOTICES = new Map([
  ["elicitation_url_dialog", "elicitation_dialog"],
  ["worker_permission_prompt", "permission_prompt"],
]);
/** These come when no call waits, and nothing tells when the user has dealt with them. */
const STANDING_NOTICES = ["agent_needs_input", "quota_auto_resume_stale"];

function notification({ message, notification_type: type }: Payload): EventInput {
  if (STANDING_NOTICES.includes(type ?? ""))
    return { event: "Request", request_kind: "input", summary: message ?? type, outlasts_call: true };
  return { event: "Notification", message, notification_type: DIALOG_NOTICES.get(type ?? "") ?? type };
}

/** A workflow is listed in place of its agents. A teammate is listed under an id of its own, and also while it is idle. */
function backgroundWork({ background_tasks: tasks }: Payload): Partial<EventInput> {
  const ofType = (...types: string[]) => tasks?.filter(({ type }) => types.includes(type ?? ""));
  return {
    subagents: ofType("subagent", "workflow")?.map(({ id }) => id),
    subagents_partial: ofType("workflow", "teammate")?.length ? true : undefined,
    background: ofType("shell", "monitor")?.map(({ id, description }) => description ?? id),
  };
}

function eventOf(name: string | undefined, payload: Payload): EventInput | undefined {
  const { tool_name, tool_input, tool_use_id, message, last_assistant_message } = payload;
  const call = { tool_name, tool_input, tool_use_id };
  switch (name) {
    case "SessionStart":
      // Compaction happens within a session, and often within a turn.
      return payload.source === "compact" ? { event: "SessionInfo" } : { event: name, reason: payload.source };
    case "UserPromptSubmit":
      return { event: name, prompt: userWords(payload.prompt) };
    case "PreToolUse":
    case "PostToolUse":
      return { event: name, ...call };
    case "PostToolUseFailure":
      return { event: "PostToolUse", ...call, failed: true };
    case "Measure":
      return payload.measure ? measured(payload.measure, payload.at ?? 0) : undefined;
    case "PostToolBatch":
      return { event: "ToolsSettled" };
    case "PermissionRequest":
      return {
        event: "Request",
        ...call,
        request_kind: requestKind(tool_name),
        offered_rules: payload.permission_suggestions ?? undefined,
      };
    case "Elicitation": {
      const asker = payload.mcp_server_name && `The MCP server ${payload.mcp_server_name} asks:`;
      const words = joinLines(asker, message, payload.url, formFields(payload.requested_schema));
      return { event: "Request", request_kind: "input", summary: message, detail: { text: words } };
    }
    case "ElicitationResult":
      return { event: "RequestResolved", request_kind: "input" };
    case "Notification":
      return notification(payload);
    case "SubagentStart":
      return { event: name };
    case "SubagentStop":
      // The parent does not continue after a compaction, which runs as a subagent with no type.
      return { event: name, resumes: Boolean(payload.agent_type) };
    case "Stop":
      return { event: name, last_assistant_message, ...backgroundWork(payload) };
    case "StopFailure":
      return {
        event: name,
        reason: failureReason(payload.error ?? ""),
        message: errorWords(last_assistant_message) ?? payload.error,
      };
    case "Interrupt":
      return { event: name };
    case "SessionEnd":
      return { event: name, reason: payload.reason };
  }
}

export function normalize(input: HookInput): EventInput[] | undefined {
  const payload = Payload.safeParse(input.payload).data;
  if (!payload) return undefined;
  if (payload.hook_event_name === "Batch")
    return payload.events?.flatMap(
      (each) => normalize({ ...input, payload: { ...each, session_id: payload.session_id, events: null } }) ?? [],
    );
  const event = eventOf(payload.hook_event_name ?? input.event, payload);
  if (!event) return [];
  const { session_id, cwd, model, transcript_path, permission_mode, agent_id, agent_type } = payload;
  const context = {
    session_id,
    cwd,
    transcript_path,
    permission_mode,
    agent_id,
    agent_type,
    ...(payload.at && { timestamp: payload.at }),
  };
  const headless = input.env.CLAUDE_CODE_ENTRYPOINT?.startsWith("sdk") || undefined;
  return [{ ...context, headless, model, turn_id: payload.prompt_id, title: payload.session_title, ...event }];
}
