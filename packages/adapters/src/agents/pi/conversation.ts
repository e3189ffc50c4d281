import { join } from "node:path";
import * as z from "zod";
import type { ConversationSource, TranscriptPart } from "../../conversation.js";
import { isoTime, lenient, liveBranch, newestFirst, text } from "../../helpers/index.js";
import { folder } from "./extension.js";

const Block = z.object({ type: z.string(), text, id: text, name: text, arguments: z.unknown().optional() });

const Message = z.object({
  role: z.string(),
  content: lenient(
    z.union([z.array(Block), z.string().transform((words) => [Block.parse({ type: "text", text: words })])]),
  ),
  toolCallId: text,
  isError: lenient(z.boolean()),
  details: lenient(z.object({ patch: z.string() })),
  stopReason: text,
  errorMessage: text,
});

export const Row = z
  .object({
    type: z.string(),
    id: z.string(),
    parentId: text,
    timestamp: isoTime,
    summary: text,
    message: lenient(Message),
  })
  .transform((row) => ({ ...row, parent: row.parentId }));

export function partsOf({ type, summary, message, timestamp: at }: z.infer<typeof Row>): TranscriptPart[] {
  if (type === "compaction") return [{ type, text: summary ?? "", at }];
  if (!message) return [];
  const { role, stopReason, details } = message;
  const blocks = message.content ?? [];
  const words = blocks.flatMap((block) => block.text ?? []).join("\n");
  if (role === "user") return [{ type: "prompt", text: words, at }];
  if (role === "toolResult") {
    const diffs = details && [{ path: /^\+\+\+ (.+)/m.exec(details.patch)?.[1] ?? "", patch: details.patch }];
    return [{ type: "result", id: message.toolCallId ?? "", failed: message.isError ?? false, output: words, diffs }];
  }
  if (role !== "assistant") return [];
  const parts: TranscriptPart[] = [{ type: "answer", text: words, at }];
  for (const { type, id, name, arguments: input } of blocks)
    if (type === "toolCall") parts.push({ type: "call", id: id ?? "", name: name ?? "tool", input, at });
  if (stopReason === "aborted") parts.push({ type: "interruption", text: "", at });
  if (stopReason === "error") parts.push({ type: "error", text: message.errorMessage ?? "", at });
  return parts;
}

export const conversation: ConversationSource = {
  locate({ sessionId, transcriptPath, ...place }, files) {
    if (transcriptPath) return transcriptPath;
    // The extension of release 0.1 doesn't name the file.
    const sessions = join(folder(place), "sessions");
    for (const project of files.list(sessions)) {
      const name = files.list(join(sessions, project)).find((each) => each.endsWith(`_${sessionId}.jsonl`));
      if (name) return join(sessions, project, name);
    }
  },
  read: (file, _, files) => newestFirst(liveBranch(Row, files.lastLines(file)), partsOf),
};
