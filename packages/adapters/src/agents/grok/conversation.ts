import { dirname, join } from "node:path";
import * as z from "zod";
import type { ConversationSource, ResultPart } from "../../conversation.js";
import { lenient, linesLike, parseJson, text } from "../../helpers/index.js";
import { userWords } from "./normalize.js";

// The conversation is in updates.jsonl. events.jsonl beside it, which transcript.ts reads, has only timings.

const Update = z.object({
  sessionUpdate: z.string(),
  content: lenient(
    z.union([z.object({ text: z.string() }), z.array(z.object({ content: lenient(z.object({ text })) }))]),
  ),
  _meta: lenient(z.object({ promptIndex: z.number() })),
  target_prompt_index: lenient(z.number()),
  toolCallId: text,
  title: text,
  status: text,
  rawInput: z.unknown().optional(),
  rawOutput: lenient(z.object({ exit_code: lenient(z.number()), subagent_id: text, output: text })),
});

const Row = z.object({ timestamp: z.number(), params: z.object({ update: Update }) });
const Summary = z.object({ generated_title: z.string() });

function resultOf({ toolCallId, status, content, rawOutput }: z.infer<typeof Update>): ResultPart {
  const texts = Array.isArray(content) ? content.flatMap((block) => block.content?.text ?? []) : [];
  const { exit_code, subagent_id: subagent, output } = rawOutput ?? {};
  const failed = status !== "completed" || Boolean(exit_code);
  return { type: "result", id: toolCallId ?? "", failed, output: (subagent && output) || texts.join("\n"), subagent };
}

/** A rewind leaves its turns in the file, and appends a marker with the number of the first prompt that it took back. */
function* liveRows(lines: Iterable<unknown>): Generator<z.infer<typeof Row>> {
  let rewoundTo: number | null = null;
  let isAtItsPrompt = false;
  for (const row of linesLike(Row, lines)) {
    const { target_prompt_index: target, _meta: meta } = row.params.update;
    // That prompt may have several chunks.
    if (isAtItsPrompt && meta?.promptIndex !== rewoundTo) [rewoundTo, isAtItsPrompt] = [null, false];
    if (target !== null) rewoundTo = Math.min(target, rewoundTo ?? target);
    else if (rewoundTo === null) yield row;
    else isAtItsPrompt = meta?.promptIndex === rewoundTo;
  }
}

export const conversation: ConversationSource = {
  locate: ({ transcriptPath, subagent }) =>
    transcriptPath && join(dirname(transcriptPath), subagent ? `../${subagent}` : "", "updates.jsonl"),
  *read(file, _, files) {
    let turn = 0;
    for (const {
      timestamp,
      params: { update },
    } of liveRows(files.lastLines(file))) {
      const { sessionUpdate: kind, content, status } = update;
      const at = timestamp * 1000;
      const piece = { text: content && "text" in content ? content.text : "", at, pieceOf: String(turn) };
      if (kind === "turn_completed") turn++;
      else if (kind === "user_message_chunk") yield { type: "prompt", ...piece, text: userWords(piece.text) ?? "" };
      else if (kind === "agent_message_chunk") yield { type: "answer", ...piece };
      else if (kind === "tool_call")
        yield { type: "call", id: update.toolCallId ?? "", name: update.title ?? "tool", input: update.rawInput, at };
      else if (kind === "tool_call_update" && (status === "completed" || status === "failed")) yield resultOf(update);
    }
  },
  title(file, _, files) {
    const json = parseJson(files.text(join(dirname(file), "summary.json")) ?? "");
    return json.ok ? Summary.safeParse(json.value).data?.generated_title : undefined;
  },
};
