import type { EventInput, RequestDetail, RequestKind } from "@fleet/protocol";
import * as z from "zod";
import type { HookInput } from "../../adapter.js";
import {
  describeChanges,
  describeCommand,
  failureReason,
  lenient,
  summarizeCall,
  text,
  writing,
} from "../../helpers/index.js";

const flag = lenient(z.boolean());

const Payload = z.object({
  session_id: z.string().min(1),
  timestamp: lenient(z.number()),
  file: text,
  name: text,
  cwd: text,
  model: text,
  mode: text,
  reason: text,
  prompt: text,
  toolCallId: text,
  toolName: text,
  args: lenient(z.record(z.string(), z.unknown())),
  isError: flag,
  kind: text,
  title: text,
  idle: flag,
  aborted: flag,
  stopReason: text,
  error: text,
  reply: text,
});
type Payload = z.infer<typeof Payload>;

const TOOL_NAMES = new Map([
  ["bash", "Bash"],
  ["read", "Read"],
  ["edit", "Edit"],
  ["write", "Edit"],
  ["grep", "Grep"],
  ["find", "Glob"],
]);

export const summarize = (toolName: string, input: unknown): string =>
  summarizeCall(TOOL_NAMES.get(toolName) ?? toolName, input);

const Written = z.object({ path: z.string(), content: z.string().optional() });

export function describe(toolName: string, input: unknown): Partial<RequestDetail> | undefined {
  if (toolName === "bash") return describeCommand(input);
  const file = toolName === "write" || toolName === "edit" ? Written.safeParse(input).data : undefined;
  if (!file) return undefined;
  return describeChanges([
    file.content === undefined ? { path: file.path, action: "touch" } : writing(file.path, file.content),
  ]);
}

/** Pi never asks by itself. These are the dialogs that the user's extensions open. */
function dialogOf({ kind, title, idle }: Payload): Partial<EventInput> {
  const request_kind: RequestKind = kind === "confirm" ? "permission" : kind === "select" ? "question" : "input";
  return { request_kind, summary: title ?? "A dialog is open", outlasts_turn: idle };
}

function turnEnd({ aborted, stopReason, error, reply }: Payload): EventInput {
  if (aborted || stopReason === "aborted") return { event: "Interrupt" };
  if (stopReason === "error") return { event: "StopFailure", reason: failureReason(error ?? ""), message: error };
  return { event: "Stop", last_assistant_message: reply || null };
}

function eventsOf(name: string | undefined, payload: Payload): EventInput[] {
  const { reason } = payload;
  const call = { tool_use_id: payload.toolCallId, tool_name: payload.toolName };
  switch (name) {
    // Reloading the extensions ends and starts the same session.
    case "session_start":
      return [{ event: reason === "reload" ? "SessionInfo" : "SessionStart", reason }];
    case "session_shutdown":
      return reason === "reload" ? [] : [{ event: "SessionEnd", reason }];
    // A retry starts the agent again with no prompt, which continues the turn.
    case "agent_start":
      return [{ event: "UserPromptSubmit", prompt: payload.prompt }];
    case "message_start":
      return [{ event: "UserPromptSubmit", prompt: payload.prompt, joins_turn: true }];
    case "tool_execution_start":
      return [{ event: "PreToolUse", ...call, tool_input: payload.args }];
    case "tool_execution_end":
      return [{ event: "PostToolUse", ...call, failed: payload.isError }];
    case "ui_prompt_start":
      return [{ event: "Request", ...dialogOf(payload) }];
    case "ui_prompt_end":
      return [{ event: "RequestResolved", ...dialogOf(payload) }];
    case "agent_settled":
      return [turnEnd(payload)];
    default:
      return [];
  }
}

export function normalize(input: HookInput): EventInput[] | undefined {
  const payload = Payload.safeParse(input.payload).data;
  if (!payload) return undefined;
  const { session_id, timestamp, cwd, model, mode } = payload;
  // Pi overwrites its process arguments with its name, so only the event shows whether it is headless.
  const headless = mode === null ? null : mode !== "tui";
  const context = {
    session_id,
    timestamp,
    cwd,
    model,
    headless,
    transcript_path: payload.file,
    agent_title: payload.name ?? undefined,
  };
  return eventsOf(input.event, payload).map((event) => ({ ...context, ...event }));
}
