import { basename, dirname } from "node:path";
import type { EventInput } from "@fleet/protocol";
import * as z from "zod";
import type { HookInput } from "../../adapter.js";
import { lenient, text } from "../../helpers/index.js";
import { folder } from "./hooks.js";
import { ASYNC_QUESTION_TOOL, PATCH_TOOL, QUESTION_TOOL } from "./tools.js";

const Payload = z.object({
  session_id: z.string().min(1),
  hook_event_name: text,
  cwd: text,
  model: text,
  transcript_path: text,
  permission_mode: text,
  turn_id: text,
  agent_id: text,
  agent_type: text,
  source: text,
  kind: text,
  prompt: text,
  tool_name: text,
  tool_input: lenient(z.union([z.string(), z.record(z.string(), z.unknown())])),
  tool_use_id: text,
  last_assistant_message: text,
});
type Payload = z.infer<typeof Payload>;

function eventsOf(name: string | undefined, payload: Payload): EventInput[] {
  const { tool_name, tool_input, tool_use_id } = payload;
  const call = { tool_name, tool_input, tool_use_id };
  switch (name) {
    case "SessionStart":
      if (payload.source === "compact") return [{ event: "SessionInfo" }];
      // `/side` runs a second thread beside the first, in the same process.
      return [{ event: name, reason: payload.source, concurrent: true }];
    case "UserPromptSubmit":
      if (payload.prompt?.startsWith("<send_user_message_question_reply>"))
        return [{ event: "RequestResolved", request_kind: "question" }];
      return [{ event: name, prompt: payload.prompt, concurrent: true }];
    case "PreModelRequest":
      // The only sign that a refused question or a patch that didn't apply is over, or that a goal has begun a turn.
      return payload.kind === "sampling" ? [{ event: "ToolsSettled", resumes: true }] : [];
    case "PreToolUse": {
      const start = { event: name, ...call };
      // After `cd site && apply_patch`, only this event has the folder in which the patch's paths start.
      if (tool_name === PATCH_TOOL) return [{ ...start, detail: { cwd: payload.cwd ?? undefined } }];
      const question = { event: "Request", ...call, request_kind: "question" };
      if (tool_name === ASYNC_QUESTION_TOOL) return [start, { ...question, outlasts_call: true }];
      return tool_name === QUESTION_TOOL ? [start, question] : [start];
    }
    case "PermissionRequest":
      return [{ event: "Request", ...call, request_kind: "permission" }];
    case "PostToolUse":
      return [{ event: name, ...call }];
    case "Stop":
      return [{ event: name, last_assistant_message: payload.last_assistant_message }];
    case "SubagentStart":
    case "SubagentStop":
    case "Interrupt":
    case "SessionEnd":
      return [{ event: name }];
    default:
      return [];
  }
}

export function normalize(input: HookInput): EventInput[] | undefined {
  const payload = Payload.safeParse(input.payload).data;
  if (!payload) return undefined;
  const { session_id, cwd, model, transcript_path, permission_mode, turn_id, agent_id, agent_type } = payload;
  // Codex writes its memories in a thread of its own, which no terminal shows and no user waits for.
  if (dirname(cwd ?? "") === folder(input) && /^memories(_v\d+)?$/.test(basename(cwd ?? ""))) return [];
  const context = { session_id, cwd, model, transcript_path, permission_mode, turn_id, agent_id, agent_type };
  return eventsOf(payload.hook_event_name ?? input.event, payload).map((event) => ({ ...context, ...event }));
}
