import type { EventInput } from "@fleet/protocol";
import * as z from "zod";
import type { HookInput } from "../../adapter.js";
import { failureReason, lenient, text } from "../../helpers/index.js";
import { describePermission } from "./permissions.js";

const flag = lenient(z.boolean());

const Payload = z.object({
  session_id: z.string().min(1),
  subagent: text,
  timestamp: lenient(z.number()),
  cwd: text,
  model: text,
  title: text,
  prompt: text,
  /** Another session of this process is in mid-turn. */
  othersWork: flag,
  /** This session is in mid-turn. */
  joins: flag,
  /** A request's id, and the patterns that "always" would allow. */
  id: text,
  always: lenient(z.array(z.string())),
  callID: text,
  tool: text,
  args: lenient(z.record(z.string(), z.unknown())),
  call: lenient(z.object({ tool: z.string(), args: z.unknown() })),
  failed: flag,
  rejected: flag,
  /** Why the model's last answer ended. */
  finish: text,
  error: lenient(z.object({ name: text, status: lenient(z.number()), message: text })),
  reply: text,
});
type Payload = z.infer<typeof Payload>;

function turnEnd({ error, finish, reply }: Payload): EventInput {
  if (error && error.name !== "MessageAbortedError") {
    const reason = error.name === "ProviderAuthError" ? "auth" : failureReason(`${error.status} ${error.message}`);
    return { event: "StopFailure", reason, message: error.message ?? error.name };
  }
  // A rejection, or Esc between retries, ends the turn with no error but before the model has finished.
  if (error || finish === null || finish === "tool-calls") return { event: "Interrupt" };
  return { event: "Stop", last_assistant_message: reply };
}

function eventsOf(name: string | undefined, payload: Payload): EventInput[] {
  const { subagent, prompt } = payload;
  const call = { tool_use_id: payload.callID, tool_name: payload.tool, tool_input: payload.args };
  const request = { ...call, agent_request_id: payload.id ?? undefined, offered_rules: payload.always ?? undefined };
  switch (name) {
    case "chat.message":
      if (subagent) return [{ event: "SubagentStart" }];
      return [
        {
          event: "UserPromptSubmit",
          prompt: prompt || null,
          replaces: payload.othersWork ? false : null,
          joins_turn: payload.joins || undefined,
        },
      ];
    case "tool.execute.before": {
      // The plugin of release 0.1 tells a command's folder only here.
      const cwd = text.parse(payload.args?.workdir);
      return [{ event: "PreToolUse", ...call, detail: cwd ? { cwd } : null }];
    }
    case "tool.execute.after":
      return [{ event: "PostToolUse", ...call, failed: payload.failed }];
    case "permission.asked":
      return [{ event: "Request", request_kind: "permission", ...request, detail: describePermission(payload) }];
    case "permission.replied":
      return [{ event: "RequestResolved", request_kind: "permission", ...call, failed: payload.rejected }];
    case "question.asked":
      return [{ event: "Request", request_kind: "question", ...request }];
    case "question.replied":
      return [{ event: "RequestResolved", request_kind: "question", ...call }];
    case "session.idle":
      return [subagent ? { event: "SubagentStop" } : turnEnd(payload)];
    default:
      return [];
  }
}

export function normalize(input: HookInput): EventInput[] | undefined {
  const payload = Payload.safeParse(input.payload).data;
  if (!payload) return undefined;
  const { session_id, subagent: agent_id, timestamp, cwd, model } = payload;
  // Until the model has named a session, its title is only its time.
  const agent_title = payload.title?.startsWith("New session - ") ? undefined : (payload.title ?? undefined);
  return eventsOf(input.event, payload).map((event) => ({
    session_id,
    agent_id,
    timestamp,
    cwd,
    model,
    agent_title,
    ...event,
  }));
}
