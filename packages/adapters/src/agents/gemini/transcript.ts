import type { EventInput } from "@fleet/protocol";
import type { TranscriptSource } from "../../evidence.js";
import { failureReason } from "../../helpers/index.js";
import { earlyEnd, hasEnded, Message } from "./transcript-rows.js";

/** Gemini CLI writes a message again as its calls end. No hook reports a call that was refused while others ran. */
function settled(calls: Message["toolCalls"]): EventInput[] {
  if (!calls?.length || !calls.every(hasEnded)) return [];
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
    const end = earlyEnd(message);
    if (end === "interruption") return [{ event: "Interrupt", timestamp }];
    return end ? [{ event: "StopFailure", timestamp, reason: failureReason(content ?? ""), message: content }] : [];
  },
};
