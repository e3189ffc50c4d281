import * as z from "zod";
import { blockText, isoTime, lenient, text } from "../../helpers/index.js";

const Call = z.object({
  id: text,
  name: text,
  args: z.unknown().optional(),
  status: z.string(),
  timestamp: isoTime,
  agentId: text,
  result: lenient(
    z.array(z.object({ functionResponse: z.object({ response: z.object({ output: text, error: text }) }) })),
  ),
  resultDisplay: lenient(z.object({ fileDiff: z.string(), filePath: z.string() })),
});
export type Call = z.infer<typeof Call>;

/** A message is written again, with the same id, whenever it changes. */
export const Message = z.object({
  id: text,
  type: z.string(),
  timestamp: isoTime,
  content: lenient(blockText),
  model: text,
  toolCalls: lenient(z.array(Call)),
});
export type Message = z.infer<typeof Message>;

export const hasEnded = ({ status }: Call): boolean => ["success", "error", "cancelled"].includes(status);

/** How a message ends a turn early, if it does. Other errors, such as a slash command's, end none. */
export function earlyEnd({ type, content }: Message): "interruption" | "error" | undefined {
  if (type === "info" && content === "Request cancelled.") return "interruption";
  return type === "error" && content?.startsWith("[API Error") ? "error" : undefined;
}
