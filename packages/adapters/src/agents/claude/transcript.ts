import type { EventInput } from "@fleet/protocol";
import type { TranscriptPart } from "../../conversation.js";
import type { TranscriptSource } from "../../evidence.js";
import { failureReason } from "../../helpers/index.js";
import { requestKind } from "./tools.js";
import { partsOf, Row } from "./transcript-rows.js";

function eventsOf(part: TranscriptPart, row: Row): EventInput[] {
  const model = row.message?.model;
  switch (part.type) {
    case "prompt":
      return [{ event: "UserPromptSubmit", prompt: part.text || null, turn_id: row.promptId }];
    case "answer":
      return [{ event: "SessionInfo", last_assistant_message: part.text, model }];
    case "call": {
      const kind = requestKind(part.name);
      const call = { tool_name: part.name, tool_input: part.input as EventInput["tool_input"], tool_use_id: part.id };
      return [{ event: "PreToolUse", ...call, model, request_kind: kind === "permission" ? null : kind }];
    }
    case "result":
      return [{ event: "PostToolUse", tool_use_id: part.id, failed: part.failed || null }];
    case "interruption":
      return [{ event: "Interrupt" }];
    case "error":
      return [{ event: "StopFailure", reason: failureReason(row.error ?? ""), message: part.text }];
    default:
      return [];
  }
}

function turnEnd({ pendingBackgroundAgentCount, timestamp }: Row): EventInput {
  // This file counts the background subagents without naming them.
  const count = Math.min(pendingBackgroundAgentCount ?? 0, 100);
  return { event: "Stop", subagents: Array.from({ length: count }, (_, index) => `${timestamp}-${index}`) };
}

export const transcript: TranscriptSource = {
  onlyWithoutHooks: true,
  read(value) {
    const row = Row.safeParse(value).data;
    if (!row || row.isSidechain) return [];
    const events =
      row.subtype === "turn_duration" ? [turnEnd(row)] : partsOf(row).flatMap((part) => eventsOf(part, row));
    return events.map((event) => ({ ...event, timestamp: row.timestamp }));
  },
};
