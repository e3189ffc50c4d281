import { basename, join } from "node:path";
import type { EventInput, RequestDetail } from "@fleet/protocol";
import * as z from "zod";
import type { HookInput } from "../../adapter.js";
import { describeMcpCall, isoTime, joinLines, lenient, text, wholeCall } from "../../helpers/index.js";
import { describe, QUESTION_TOOL, SHELL_TOOL } from "./tools.js";

const NO_ANSWER = "[no response text]";

const Dialog = z.object({
  type: z.string(),
  title: text,
  command: text,
  filePath: text,
  fileDiff: text,
  serverName: text,
  toolName: text,
  urls: lenient(z.array(z.string())),
});

const Payload = z.object({
  session_id: z.string().min(1),
  hook_event_name: text,
  timestamp: lenient(isoTime),
  cwd: text,
  transcript_path: text,
  source: text,
  reason: text,
  prompt: text,
  prompt_response: text,
  tool_name: text,
  tool_input: lenient(z.record(z.string(), z.unknown())),
  tool_response: lenient(z.object({ error: z.unknown().optional() })),
  notification_type: text,
  message: text,
  details: lenient(Dialog),
});
type Payload = z.infer<typeof Payload>;

/** A dialog doesn't name its call, so the call is rebuilt from what the dialog shows. */
function requestsOf(dialog: Payload["details"], message: string | null): EventInput[] {
  const request = { event: "Request", request_kind: "permission" };
  switch (dialog?.type) {
    case "ask_user":
      // Only the BeforeTool event has the questions, so the request was already made from that event.
      return [];
    case "exit_plan_mode":
      return [{ ...request, request_kind: "plan", summary: "Approve the plan" }];
    case "exec":
      return [{ ...request, tool_name: SHELL_TOOL, tool_input: { command: dialog.command } }];
    case "edit": {
      const { filePath: path, fileDiff } = dialog;
      const diff = fileDiff?.slice(Math.max(0, fileDiff.search(/^@@/m))).trimEnd();
      return [{ ...request, tool_name: "replace", tool_input: { file_path: path }, detail: { path, diff } }];
    }
    case "mcp":
      return [
        {
          ...request,
          summary: `${dialog.serverName}: ${dialog.toolName}`,
          detail: describeMcpCall(`${dialog.serverName}`, `${dialog.toolName}`, null),
        },
      ];
    default: {
      const urls = dialog?.urls?.map((url) => `fetches ${url}`) ?? [];
      return [{ ...request, summary: dialog?.title ?? message, detail: { text: joinLines(...urls) } }];
    }
  }
}

/**
 * Gemini CLI's dialog event lacks the call's folder and arguments, so they are taken from the call. A plan's call gives
 * only a file name, which is in the session's own folder.
 */
function callDetail({ tool_name, tool_input, transcript_path, session_id }: Payload): Partial<RequestDetail> {
  const plan = tool_name === "exit_plan_mode" && text.parse(tool_input?.plan_filename);
  if (!plan || !transcript_path) return wholeCall(describe, tool_name, tool_input);
  return { changes: [{ action: "show", path: join(transcript_path, "../..", session_id, "plans", basename(plan)) }] };
}

function eventsOf(name: string | null, payload: Payload): EventInput[] {
  const { tool_name, tool_input, message, notification_type, prompt_response: answer } = payload;
  const call = { tool_name, tool_input };
  switch (name) {
    case "SessionStart":
      return [{ event: "SessionStart", reason: payload.source }];
    case "BeforeAgent":
      return [{ event: "UserPromptSubmit", prompt: payload.prompt }];
    case "BeforeTool": {
      const start = { event: "PreToolUse", ...call };
      if (tool_name === QUESTION_TOOL) return [start, { event: "Request", ...call, request_kind: "question" }];
      return [{ ...start, detail: callDetail(payload) }];
    }
    case "AfterTool":
      return [{ event: "PostToolUse", ...call, failed: Boolean(payload.tool_response?.error) }];
    case "Notification":
      if (notification_type === "ToolPermission") return requestsOf(payload.details, message);
      return [{ event: "Notification", message, notification_type }];
    case "AfterAgent":
      return [{ event: "Stop", last_assistant_message: answer === NO_ANSWER ? null : answer?.trim() }];
    case "SessionEnd":
      // An API error ends a headless run with no other hook, and Ctrl-C ends it with none at all.
      return [{ event: "SessionEnd", reason: payload.reason, failed: true, message: "The run ended with no answer" }];
    default:
      return [];
  }
}

export function normalize(input: HookInput): EventInput[] | undefined {
  const payload = Payload.safeParse(input.payload).data;
  if (!payload) return undefined;
  // Use Gemini CLI's own timestamp, so that hook events and lines of the chat file sort in one order.
  const { session_id, timestamp, cwd, transcript_path } = payload;
  const context = { session_id, timestamp, cwd, transcript_path: transcript_path || null };
  return eventsOf(input.event ?? payload.hook_event_name, payload).map((event) => ({ ...context, ...event }));
}
