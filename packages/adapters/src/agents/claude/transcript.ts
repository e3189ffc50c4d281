import type { EventInput } from "@fleet/protocol";
import * as z from "zod";
import type { TranscriptSource } from "../../evidence.js";
import { failureReason, isoTime, lenient, text } from "../../helpers/index.js";
import { errorWords, userWords } from "./normalize.js";
import { requestKind } from "./tools.js";

const Block = z.object({
  type: z.string(),
  text,
  id: text,
  name: text,
  input: lenient(z.record(z.string(), z.unknown())),
  tool_use_id: text,
  is_error: lenient(z.boolean()),
});
type Block = z.infer<typeof Block>;

const Content = z.union([
  z.array(Block),
  z.string().transform((words) => [Block.parse({ type: "text", text: words })]),
]);

const Line = z.object({
  type: z.enum(["user", "assistant", "system"]),
  timestamp: isoTime,
  subtype: text,
  promptId: text,
  isMeta: lenient(z.boolean()),
  isSidechain: lenient(z.boolean()),
  isCompactSummary: lenient(z.boolean()),
  isApiErrorMessage: lenient(z.boolean()),
  error: text,
  pendingBackgroundAgentCount: lenient(z.number()),
  message: lenient(z.object({ model: text, content: Content })),
});
type Line = z.infer<typeof Line>;

/** What a slash command or a `!` command leaves in the conversation. */
const LOCAL_COMMAND = /^<(local-)?(command|bash)-/;

function fromUser(block: Block, line: Line): EventInput[] {
  if (block.type === "tool_result")
    return [{ event: "PostToolUse", tool_use_id: block.tool_use_id, failed: block.is_error }];
  if (!block.text || LOCAL_COMMAND.test(block.text)) return [];
  if (block.text.startsWith("[Request interrupted by user")) return [{ event: "Interrupt" }];
  return [{ event: "UserPromptSubmit", prompt: userWords(block.text), turn_id: line.promptId }];
}

function fromModel(block: Block, line: Line): EventInput[] {
  if (line.isApiErrorMessage)
    return [{ event: "StopFailure", reason: failureReason(line.error ?? ""), message: errorWords(block.text) }];
  const model = line.message?.model;
  if (model === "<synthetic>") return [];
  if (block.type === "text") return [{ event: "SessionInfo", last_assistant_message: block.text, model }];
  if (block.type !== "tool_use") return [];
  const call = { tool_name: block.name, tool_input: block.input, tool_use_id: block.id };
  const kind = requestKind(block.name);
  return [{ event: "PreToolUse", ...call, model, request_kind: kind === "permission" ? null : kind }];
}

function eventsOf(line: Line): EventInput[] {
  if (line.isMeta || line.isSidechain || line.isCompactSummary) return [];
  if (line.type !== "system") {
    return line.message?.content.flatMap((block) => (line.type === "user" ? fromUser : fromModel)(block, line)) ?? [];
  }
  if (line.subtype !== "turn_duration") return [];
  // This file counts the background subagents without naming them.
  const count = Math.min(line.pendingBackgroundAgentCount ?? 0, 100);
  return [{ event: "Stop", subagents: Array.from({ length: count }, (_, index) => `${line.timestamp}-${index}`) }];
}

export const transcript: TranscriptSource = {
  onlyWithoutHooks: true,
  read(value) {
    const line = Line.safeParse(value).data;
    return line ? eventsOf(line).map((event) => ({ ...event, timestamp: line.timestamp })) : [];
  },
};
