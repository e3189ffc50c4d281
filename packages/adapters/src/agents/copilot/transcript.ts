import type { EventInput } from "@fleet/protocol";
import * as z from "zod";
import type { TranscriptSource } from "../../evidence.js";
import { failureReason, isoTime, lenient, text } from "../../helpers/index.js";

const Line = z.object({
  type: z.string(),
  timestamp: isoTime,
  agentId: text,
  data: z.object({
    content: text,
    model: text,
    message: text,
    errorType: text,
    statusCode: lenient(z.number()),
    result: lenient(z.object({ kind: z.string() })),
    promptCacheBreakState: lenient(z.array(z.object({ pendingRewriteSources: z.array(z.string()) }))),
  }),
});

function eventOf({ type, data }: z.infer<typeof Line>): EventInput | undefined {
  switch (type) {
    case "user.message":
      // It marks where a turn begins; the hook has the prompt.
      return { event: "SessionInfo", last_assistant_message: "" };
    case "assistant.message":
      return data.content
        ? { event: "SessionInfo", last_assistant_message: data.content, model: data.model }
        : undefined;
    case "permission.completed":
      return {
        event: "RequestResolved",
        request_kind: "permission",
        failed: !data.result?.kind.startsWith("approved"),
      };
    case "abort":
      return { event: "Interrupt" };
    case "session.usage_checkpoint": {
      // Copilot deletes a turn that is stopped before any output, with its `abort` line. This is the only trace of it.
      const wasRewound = data.promptCacheBreakState?.some((state) => state.pendingRewriteSources.includes("rewind"));
      return wasRewound ? { event: "Interrupt" } : undefined;
    }
    case "session.error":
      return {
        event: "StopFailure",
        reason: failureReason(`${data.errorType} ${data.statusCode}`),
        message: data.message,
      };
    case "subagent.completed":
    case "subagent.failed":
      return { event: "SubagentStop", resumes: true };
  }
}

export const transcript: TranscriptSource = {
  lastMessageLag: 500,
  read(value) {
    const line = Line.safeParse(value).data;
    const event = line && eventOf(line);
    return line && event ? [{ ...event, agent_id: line.agentId, timestamp: line.timestamp }] : [];
  },
};
