import * as z from "zod";
import type { ResultPart, TranscriptPart } from "../../conversation.js";
import { blockText, isoTime, lenient, text } from "../../helpers/index.js";
import { errorWords, userWords } from "./normalize.js";

const flag = lenient(z.boolean());

const Block = z.object({
  type: z.string(),
  text,
  id: text,
  name: text,
  input: lenient(z.record(z.string(), z.unknown())),
  tool_use_id: text,
  is_error: flag,
  content: lenient(blockText),
});
type Block = z.infer<typeof Block>;

const Content = z.union([
  z.array(Block),
  z.string().transform((words) => [Block.parse({ type: "text", text: words })]),
]);

const ToolResult = z.object({
  type: text,
  filePath: text,
  content: text,
  structuredPatch: lenient(
    z.array(z.object({ oldStart: z.number(), newStart: z.number(), lines: z.array(z.string()) })),
  ),
  agentId: text,
  isAsync: flag,
});

export const Row = z.object({
  type: z.string(),
  timestamp: isoTime,
  uuid: text,
  parentUuid: text,
  logicalParentUuid: text,
  subtype: text,
  promptId: text,
  isMeta: flag,
  isSidechain: flag,
  isCompactSummary: flag,
  isApiErrorMessage: flag,
  error: text,
  pendingBackgroundAgentCount: lenient(z.number()),
  message: lenient(z.object({ id: text, model: text, content: Content })),
  toolUseResult: lenient(ToolResult),
  attachment: lenient(z.object({ type: z.literal("queued_command"), prompt: blockText })),
});
export type Row = z.infer<typeof Row>;

/** What a slash command or a `!` command leaves in the conversation. */
const LOCAL_COMMAND = /^<(local-)?(command|bash)-.*<\/(local-)?(command|bash)-[\w-]+>\s*$/s;

function userPart(words: string | null, at: number): TranscriptPart[] {
  if (!words || LOCAL_COMMAND.test(words)) return [];
  if (words.startsWith("[Request interrupted by user")) return [{ type: "interruption", text: "", at }];
  return [{ type: "prompt", text: userWords(words) ?? "", at }];
}

function diffsOf({ toolUseResult: result }: Row): ResultPart["diffs"] {
  if (!result?.filePath) return null;
  const hunks = result.structuredPatch?.map(({ oldStart, newStart, lines }) =>
    [`@@ -${oldStart} +${newStart} @@`, ...lines].join("\n"),
  );
  return hunks?.length ? [{ path: result.filePath, patch: hunks.join("\n") }] : null;
}

function resultPart(block: Block, row: Row): ResultPart {
  const { agentId: subagent, isAsync } = row.toolUseResult ?? {};
  // All that a background subagent returns at once is an instruction to the model.
  const output = isAsync ? null : block.content;
  return {
    type: "result",
    id: block.tool_use_id ?? "",
    failed: block.is_error ?? false,
    output,
    diffs: diffsOf(row),
    subagent,
  };
}

function modelPart(block: Block, { message, isApiErrorMessage, timestamp: at }: Row): TranscriptPart[] {
  if (isApiErrorMessage) return [{ type: "error", text: errorWords(block.text) ?? "", at }];
  if (message?.model === "<synthetic>") return [];
  if (block.type === "text") return [{ type: "answer", text: block.text ?? "", at, pieceOf: message?.id }];
  return block.type === "tool_use"
    ? [{ type: "call", id: block.id ?? "", name: block.name ?? "tool", input: block.input, at }]
    : [];
}

/** What a row says, in its order. A prompt that Claude gave itself is empty. */
export function partsOf(row: Row): TranscriptPart[] {
  const { type, timestamp: at } = row;
  const blocks = row.message?.content ?? [];
  if (row.isMeta) return [];
  if (type === "assistant") return blocks.flatMap((block) => modelPart(block, row));
  if (type !== "user") return [];
  const words = blocks.flatMap((block) => block.text ?? []).join("\n");
  if (row.isCompactSummary) return [{ type: "compaction", text: words, at }];
  const results = blocks.filter((block) => block.type === "tool_result").map((block) => resultPart(block, row));
  return [...results, ...userPart(words, at)];
}
