import { dirname, join } from "node:path";
import * as z from "zod";
import type { ConversationSource, ResultPart, TranscriptPart } from "../../conversation.js";
import { newestFirst } from "../../helpers/index.js";
import { SHELL_TOOL } from "./tools.js";
import { type Call, earlyEnd, hasEnded, Message } from "./transcript-rows.js";

const Edit = z.union([
  z.object({ $rewindTo: z.string() }),
  z.object({ $patch: z.object({ removeIds: z.array(z.string()) }) }),
]);

/** A subagent gives its answer by a call of `complete_task`. */
const Completion = z.object({ result: z.object({ response: z.string() }) });

function callParts(call: Call): TranscriptPart[] {
  const { id, name, args: input, timestamp: at, resultDisplay: edit } = call;
  const answer = name === "complete_task" && Completion.safeParse(input).data?.result.response;
  if (answer) return [{ type: "answer", text: answer, at }];
  const response = call.result?.[0]?.functionResponse.response;
  const output = (response?.output ?? response?.error)?.replace(/^<untrusted_context>\n|\n<\/untrusted_context>$/g, "");
  const result: ResultPart = {
    type: "result",
    id: id ?? "",
    failed: hasEnded(call)
      ? call.status !== "success" || (name === SHELL_TOOL && /^Exit Code: [1-9]/m.test(output ?? ""))
      : null,
    output: name === SHELL_TOOL ? output?.replace(/^Output: |\nProcess Group PGID: \d+$/g, "") : output,
    diffs: edit && [{ path: edit.filePath, patch: edit.fileDiff }],
    subagent: call.agentId,
  };
  return [{ type: "call", id: result.id, name: name ?? "tool", input, at }, result];
}

export function partsOf(message: Message): TranscriptPart[] {
  const { type, timestamp: at } = message;
  const text = message.content ?? "";
  if (type === "gemini") return [{ type: "answer", text, at }, ...(message.toolCalls ?? []).flatMap(callParts)];
  if (type === "user" && text.includes("<state_snapshot>")) return [{ type: "compaction", text, at }];
  // The results of calls are also written as the user's, with no text.
  if (type === "user") return text === "" || text.startsWith("<session_context>") ? [] : [{ type: "prompt", text, at }];
  const end = earlyEnd(message);
  return end ? [{ type: end, text: end === "error" ? text : "", at }] : [];
}

/** The file is a list of edits. Read backwards, the first version of a message is its final one. */
function* liveMessages(lines: Iterable<unknown>): Generator<Message> {
  const settled = new Set<string | null>();
  let rewoundTo: string | undefined;
  for (const line of lines) {
    const message = Message.safeParse(line).data;
    if (message) {
      if (rewoundTo === undefined && !settled.has(message.id)) yield message;
      if (rewoundTo === message.id) rewoundTo = undefined;
      settled.add(message.id);
      continue;
    }
    const edit = rewoundTo === undefined ? Edit.safeParse(line).data : undefined;
    if (edit && "$rewindTo" in edit) rewoundTo = edit.$rewindTo;
    else for (const id of edit?.$patch.removeIds ?? []) settled.add(id);
  }
}

export const conversation: ConversationSource = {
  locate: ({ sessionId, transcriptPath, subagent }) =>
    transcriptPath && subagent ? join(dirname(transcriptPath), sessionId, `${subagent}.jsonl`) : transcriptPath,
  read: (file, _, files) => newestFirst(liveMessages(files.lastLines(file)), partsOf),
};
