import { join } from "node:path";
import type { EventInput } from "@fleet/protocol";
import * as z from "zod";
import type { HookInput } from "../../adapter.js";
import { lenient, parseJson, text, wholeCall } from "../../helpers/index.js";
import type { Place } from "../../place.js";
import { inOwnTerms } from "./borrowed.js";
import { folder } from "./hooks.js";
import { DIALOG_TOOLS, describe } from "./tools.js";

const Arguments = z.record(z.string(), z.unknown());

/** Older versions send the arguments as a JSON string. */
const ArgumentsText = z.string().transform((json) => {
  const parsed = parseJson(json);
  return (parsed.ok && Arguments.safeParse(parsed.value).data) || json;
});

const Payload = z.object({
  sessionId: z.string().min(1),
  /** Only older versions name the event. */
  type: text,
  timestamp: lenient(z.number()),
  cwd: text,
  source: text,
  reason: text,
  prompt: text,
  toolName: text,
  toolArgs: lenient(z.union([Arguments, ArgumentsText])),
  message: text,
  notification_type: text,
  agentId: text,
  agentType: text,
  parentAgentId: text,
});
type Payload = z.infer<typeof Payload>;

export function transcriptPath(place: Place, sessionId: string): string | null {
  return /^[\w-]+$/.test(sessionId) ? join(folder(place), "session-state", sessionId, "events.jsonl") : null;
}

/** Copilot prompts itself when background work ends, and wraps a prompt in plan mode in instructions. */
export function userWords(prompt: string | null): string | null {
  if (prompt?.startsWith("<system_notification>")) return null;
  return (prompt?.startsWith("[[PLAN]]") && /\nMy request: (.+)/s.exec(prompt)?.[1]) || prompt;
}

/** The notification that comes with a dialog names its subject only in prose. */
function permissionRequest(message: string | null): EventInput {
  const request = { event: "Request", request_kind: "permission" };
  const [, verb, subject] = /^(Run command|Edit file): (.+)$/s.exec(message ?? "") ?? [];
  if (verb === "Run command") return { ...request, tool_name: "bash", tool_input: { command: subject } };
  if (verb === "Edit file") return { ...request, tool_name: "edit", tool_input: { path: subject } };
  return { ...request, summary: message, detail: { text: message } };
}

function eventsOf(name: string | undefined, payload: Payload): EventInput[] {
  const { message, notification_type, prompt } = payload;
  const call = { tool_name: payload.toolName, tool_input: payload.toolArgs };
  switch (name) {
    case "sessionStart":
      return [{ event: "SessionStart", reason: payload.source }];
    case "userPromptSubmitted":
      if (payload.agentId) return [];
      return [{ event: "UserPromptSubmit", prompt: userWords(prompt) }];
    case "preToolUse": {
      const request_kind = DIALOG_TOOLS.get(payload.toolName ?? "");
      const start = { event: "PreToolUse", ...call };
      if (request_kind) return [start, { event: "Request", ...call, request_kind }];
      // Copilot's dialog notification says too little about the call, so the full call is recorded here.
      return [{ ...start, detail: wholeCall(describe, payload.toolName, payload.toolArgs) }];
    }
    case "postToolUse":
    case "postToolUseFailure":
      return [{ event: "PostToolUse", ...call, failed: name === "postToolUseFailure" }];
    case "notification":
      if (notification_type === "permission_prompt") return [permissionRequest(message)];
      return [{ event: "Notification", message, notification_type }];
    case "subagentStart":
      return [{ event: "SubagentStart" }];
    case "subagentStop":
      return [{ event: "SubagentStop", resumes: true }];
    case "agentStop":
      return payload.agentId ? [] : [{ event: "Stop" }];
    case "sessionEnd":
      return [{ event: "SessionEnd", reason: payload.reason }];
    default:
      return [];
  }
}

export function normalize(given: HookInput): EventInput[] | undefined {
  const input = inOwnTerms(given);
  const payload = Payload.safeParse(input.payload).data;
  if (!payload) return undefined;
  // A subagent's own events carry its id as the session's.
  const session_id = (payload.agentId === payload.sessionId && payload.parentAgentId) || payload.sessionId;
  const context = {
    session_id,
    // Copilot doesn't wait for its notification hook, which may arrive after the answer. So use Copilot's own time.
    timestamp: payload.timestamp,
    cwd: payload.cwd,
    model: input.env.COPILOT_MODEL,
    agent_id: payload.agentId,
    agent_type: payload.agentType,
    transcript_path: transcriptPath(input, session_id),
  };
  return eventsOf(input.event ?? payload.type ?? undefined, payload).map((event) => ({ ...context, ...event }));
}
