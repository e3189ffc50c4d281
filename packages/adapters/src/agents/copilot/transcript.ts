import type { EventInput } from "@fleet/protocol";
import type { TranscriptSource } from "../../evidence.js";
import { failureReason } from "../../helpers/index.js";
import { Row } from "./transcript-rows.js";

function eventOf({ type, data }: Row): EventInput | undefined {
  switch (type) {
    case "user.message":
      // No hook reports a prompt that steers the running turn.
      if (data.delivery === "steering") return { event: "UserPromptSubmit", prompt: data.content, joins_turn: true };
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
        failed: !data.result?.kind?.startsWith("approved"),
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
  isOnlySignOfFailure: true,
  progress(value) {
    const line = Row.safeParse(value).data;
    if (!line?.type.startsWith("hook.") || line.agentId) return undefined;
    const { type, data, timestamp } = line;
    if (data.hookType !== "agentStop" && data.hookType !== "userPromptSubmitted") return undefined;
    const isOver = type === "hook.end" && data.hookType === "agentStop" && data.output?.decision !== "block";
    return { status: isOver ? "idle" : "working", timestamp };
  },
  read(value) {
    const line = Row.safeParse(value).data;
    const event = line && eventOf(line);
    return line && event ? [{ ...event, agent_id: line.agentId, timestamp: line.timestamp }] : [];
  },
};
