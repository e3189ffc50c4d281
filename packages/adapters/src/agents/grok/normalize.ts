import { dirname, join } from "node:path";
import type { EventInput } from "@fleet/protocol";
import * as z from "zod";
import type { HookInput } from "../../adapter.js";
import { failureReason, isoTime, lenient, text, wholeCall } from "../../helpers/index.js";
import { describe, QUESTION_TOOL } from "./tools.js";

const Payload = z.object({
  sessionId: z.string().min(1),
  hook_event_name: text,
  timestamp: lenient(isoTime),
  cwd: text,
  transcriptPath: text,
  permissionMode: text,
  promptId: text,
  prompt: text,
  source: text,
  reason: text,
  toolName: text,
  toolInput: lenient(z.union([z.record(z.string(), z.unknown()), z.string()])),
  toolInputTruncated: lenient(z.boolean()),
  toolUseId: text,
  notificationType: text,
  message: text,
  subagentId: text,
  subagentType: text,
  error: text,
  errorDetails: text,
  lastAssistantMessage: text,
  backgroundTasks: lenient(z.array(z.object({ id: z.string(), type: text }))),
});
type Payload = z.infer<typeof Payload>;

const Own = z.object({ hookEventName: z.string(), workspaceRoot: z.string() });
export const recognizes = ({ payload }: HookInput): boolean => Own.safeParse(payload).success;

/** Grok gave up on the turn without the user asking, so these count as failures and alert the user. */
const GIVING_UP = new Map([
  ["max_turns", "Stopped at the limit of turns"],
  ["no_progress", "Stopped for lack of progress"],
]);

/** Grok prompts itself when background work ends. */
export const userWords = (prompt: string | null): string | null =>
  prompt?.startsWith("<system-reminder>") ? null : prompt;

function notification({ notificationType: notification_type, message, transcriptPath }: Payload): EventInput {
  if (notification_type !== "permission_prompt") return { event: "Notification", notification_type, message };
  // Grok's notification names neither the call nor the subagent that asks. The reducer assumes the latest call.
  if (!message?.startsWith("Plan approval")) return { event: "Request", request_kind: "permission", message };
  const changes = transcriptPath ? [{ action: "show", path: join(dirname(transcriptPath), "plan.md") }] : undefined;
  return { event: "Request", request_kind: "plan", message, detail: { changes } };
}

function failure({ error, errorDetails }: Payload): EventInput {
  // A 401 is classed as `server_error`. The later lines list settings, "ApiKey" among them, whatever the cause.
  const message = errorDetails?.split("\n")[0] ?? error;
  return { event: "StopFailure", reason: failureReason(`${error} ${message}`), message };
}

function eventsOf(name: string | undefined, payload: Payload): EventInput[] {
  const { prompt, reason, subagentType } = payload;
  const call = { tool_name: payload.toolName, tool_input: payload.toolInput, tool_use_id: payload.toolUseId };
  switch (name) {
    case "SessionStart":
      return [{ event: name, reason: payload.source, concurrent: true }];
    case "UserPromptSubmit":
      return [{ event: name, prompt: userWords(prompt), replaces: false }];
    case "PreToolUse": {
      const start = { event: name, ...call };
      if (call.tool_name === QUESTION_TOOL) return [start, { event: "Request", ...call, request_kind: "question" }];
      // Grok's dialog notification says nothing about the call, so the full call is recorded here.
      const detail = wholeCall(describe, call.tool_name, call.tool_input);
      return [{ ...start, detail: { ...detail, cut: payload.toolInputTruncated || null } }];
    }
    case "PostToolUse":
    case "PostToolUseFailure":
    case "PermissionDenied":
      return [{ event: "PostToolUse", ...call, failed: name !== "PostToolUse" }];
    case "Notification":
      return [notification(payload)];
    case "SubagentStart":
      return [{ event: name, agent_id: payload.subagentId }];
    case "SubagentStop":
      return [{ event: name, resumes: true }];
    case "Stop": {
      // Grok fires one more Stop after the session has ended, with another reason.
      if (reason !== "end_turn") return [];
      const subagents = payload.backgroundTasks?.filter(({ type }) => type === "subagent").map(({ id }) => id);
      return [{ event: name, last_assistant_message: payload.lastAssistantMessage, subagents }];
    }
    case "StopFailure":
      return [failure(payload)];
    case "StopCancelled": {
      const message = GIVING_UP.get(reason ?? "");
      return [message ? { event: "StopFailure", reason: "api", message } : { event: "Interrupt" }];
    }
    case "SessionEnd":
      return [subagentType ? { event: "SubagentStop", resumes: true } : { event: name, reason }];
    default:
      return [];
  }
}

export function normalize(input: HookInput): EventInput[] | undefined {
  const payload = Payload.safeParse(input.payload).data;
  if (!payload) return undefined;
  const { sessionId, subagentType, transcriptPath } = payload;
  const context = {
    session_id: sessionId,
    timestamp: payload.timestamp,
    cwd: payload.cwd,
    permission_mode: payload.permissionMode,
    turn_id: payload.promptId,
    // A subagent is a session of its own, and never names its parent.
    agent_id: subagentType ? sessionId : null,
    agent_type: subagentType,
    transcript_path: transcriptPath && join(dirname(transcriptPath), "events.jsonl"),
  };
  return eventsOf(payload.hook_event_name ?? input.event, payload).map((event) => ({ ...context, ...event }));
}
