import { dirname, join } from "node:path";
import type { ConversationSource, ResultPart, TranscriptPart } from "../../conversation.js";
import { linesLike } from "../../helpers/index.js";
import { transcriptPath, userWords } from "./normalize.js";
import { Row } from "./transcript-rows.js";

function resultOf({ toolCallId, success, shellExecution, fileEdits, result, error }: Row["data"]): ResultPart {
  const patches = result?.detailedContent?.split(/^diff --git /m).slice(1) ?? [];
  return {
    type: "result",
    id: toolCallId ?? "",
    failed: !success || Boolean(shellExecution?.exitCode),
    output: result?.content?.replace(/<shellId: \w+ completed with exit code 0>$/, "") ?? error?.message,
    diffs:
      fileEdits?.length === patches.length
        ? fileEdits.map(({ path }, index) => ({ path, patch: patches[index] ?? "" }))
        : null,
  };
}

export function partsOf({ type, data, timestamp: at }: Row): TranscriptPart[] {
  switch (type) {
    case "user.message":
      return [{ type: "prompt", text: userWords(data.content) ?? "", at }];
    case "assistant.message":
      return [{ type: "answer", text: data.content ?? "", at }];
    case "tool.execution_start":
      return [{ type: "call", id: data.toolCallId ?? "", name: data.toolName ?? "tool", input: data.arguments, at }];
    case "tool.execution_complete":
      return [resultOf(data)];
    case "session.compaction_complete":
      return [{ type: "compaction", text: data.summaryContent ?? "", at }];
    case "session.error":
      return [{ type: "error", text: data.message ?? "", at }];
    case "abort":
      return [{ type: "interruption", text: "", at }];
    default:
      return [];
  }
}

export const WORKSPACE = "workspace.yaml";

/** A name of several lines is only the first prompt, which fleet has anyway. */
export const nameIn = (workspace: string): string | undefined =>
  /^name: ([^|>\n].*)$/m
    .exec(workspace)?.[1]
    ?.replace(
      /^'(.*)'$|^"(.*)"$/,
      (_, single?: string, double = "") => single?.replaceAll("''", "'") ?? double.replaceAll('\\"', '"'),
    );

export const conversation: ConversationSource = {
  locate: (owner) => transcriptPath(owner, owner.sessionId) ?? undefined,
  // A subagent's rows are in the session's own file.
  *read(file, { subagent = null }, files) {
    for (const row of linesLike(Row, files.lastLines(file))) {
      const isStart = row.type === "subagent.started";
      if (isStart && row.agentId === subagent) return;
      if (isStart) yield { type: "result", id: row.data.toolCallId ?? "", subagent: row.agentId };
      else if (row.agentId === subagent) yield* partsOf(row);
    }
  },
  title: (file, _, files) => nameIn(files.text(join(dirname(file), WORKSPACE)) ?? ""),
};
