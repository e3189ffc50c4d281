import type { EventInput } from "@fleet/protocol";
import * as z from "zod";
import type { HookInput } from "../../adapter.js";
import { lenient, text } from "../../helpers/index.js";

const Payload = z.object({
  conversation_id: z.string().min(1),
  hook_event_name: text,
  workspace_roots: lenient(z.array(z.string())),
  model: text,
  prompt: text,
  tool_name: text,
  tool_input: lenient(z.union([z.record(z.string(), z.unknown()), z.string()])),
  tool_use_id: text,
  text,
  status: text,
  reason: text,
});
type Payload = z.infer<typeof Payload>;

const Own = z.object({ cursor_version: z.string() });
export const recognizes = ({ payload }: HookInput): boolean => Own.safeParse(payload).success;

function eventOf(name: string | undefined, payload: Payload): EventInput | undefined {
  const { tool_name, tool_input, tool_use_id, status } = payload;
  switch (name) {
    case "sessionStart":
      return { event: "SessionStart" };
    case "beforeSubmitPrompt":
      return { event: "UserPromptSubmit", prompt: payload.prompt };
    case "postToolUse":
    case "postToolUseFailure":
      return { event: "PostToolUse", tool_name, tool_input, tool_use_id, failed: name === "postToolUseFailure" };
    case "afterAgentResponse":
      return { event: "SessionInfo", last_assistant_message: payload.text };
    case "stop":
      if (status === "error") return { event: "StopFailure", reason: "api" };
      return { event: status === "aborted" ? "Interrupt" : "Stop" };
    case "sessionEnd":
      return { event: "SessionEnd", reason: payload.reason };
  }
}

export function normalize(input: HookInput): EventInput[] | undefined {
  const payload = Payload.safeParse(input.payload).data;
  if (!payload) return undefined;
  const event = eventOf(payload.hook_event_name ?? input.event, payload);
  const context = { session_id: payload.conversation_id, cwd: payload.workspace_roots?.[0], model: payload.model };
  return event ? [{ ...context, ...event }] : [];
}
