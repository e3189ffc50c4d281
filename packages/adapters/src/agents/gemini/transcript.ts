import type { EventInput } from "@fleet/protocol";
import * as z from "zod";
import type { TranscriptSource } from "../../evidence.js";
import { failureReason, isoTime, lenient, text } from "../../helpers/index.js";

const Message = z.object({
  type: z.string(),
  timestamp: isoTime,
  content: text,
  model: text,
  toolCalls: lenient(z.array(z.object({ status: z.string(), timestamp: isoTime }))),
});

const FINAL_STATUSES = ["success", "error", "cancelled"];

/** Gemini CLI writes a message again as its calls end. No hook reports a call that was refused while others ran. */
function settled(calls: z.infer<typeof Message>["toolCalls"]): EventInput[] {
  if (!calls?.length || !calls.every(({ status }) => FINAL_STATUSES.includes(status))) return [];
  return [{ event: "ToolsSettled", timestamp: Math.max(...calls.map((call) => call.timestamp)) }];
}

export const transcript: TranscriptSource = {
  revealsFailures: true,
  read(line) {
    const message = Message.safeParse(line).data;
    if (!message) return [];
    const { type, timestamp, content, model } = message;
    if (type === "user") return [{ event: "SessionInfo", timestamp }];
    if (type === "gemini") return [{ event: "SessionInfo", timestamp, model }, ...settled(message.toolCalls)];
    if (type === "info" && content === "Request cancelled.") return [{ event: "Interrupt", timestamp }];
    // Other errors, such as a slash command's, end no turn.
    if (type !== "error" || !content?.startsWith("[API Error")) return [];
    return [{ event: "StopFailure", timestamp, reason: failureReason(content), message: content }];
  },
};
