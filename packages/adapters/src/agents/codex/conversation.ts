import { join } from "node:path";
import * as z from "zod";
import type { CallPart, ConversationSource, ResultPart, TranscriptFiles, TranscriptPart } from "../../conversation.js";
import { linesLike, parseJson, wholeFilePatch } from "../../helpers/index.js";
import type { Place } from "../../place.js";
import { folder } from "./hooks.js";
import { PATCH_TOOL } from "./tools.js";
import { type Item, Row } from "./transcript-rows.js";

const Named = z.object({ id: z.string(), thread_name: z.string() });
const NAMED_ROWS = 2000;
const SCRIPT_TOOL = "exec";
const Shell = z.object({ cmd: z.string(), workdir: z.string().optional() });

/** The newest rollout whose name passes a test. Folders and files are named by time, so that one is found first. */
function findRollout(place: Place, files: TranscriptFiles, isWanted: (name: string) => boolean): string | undefined {
  function search(path: string, depth: number): string | undefined {
    for (const name of files.list(path).toReversed()) {
      const found =
        depth > 0 ? search(join(path, name), depth - 1) : name.endsWith(".jsonl") && isWanted(name) && join(path, name);
      if (found) return found;
    }
  }
  return search(join(folder(place), "sessions"), 3) ?? search(join(folder(place), "archived_sessions"), 0);
}

function patchOf({ type, content, unified_diff }: NonNullable<Item["changes"]>[string]): string {
  return unified_diff ?? wholeFilePatch(type === "delete" ? "-" : "+", content ?? "");
}

function itemParts(item: Item, at: number): TranscriptPart[] {
  const [id, failed] = [item.id ?? "", item.status !== "completed"];
  switch (item.type) {
    case "UserMessage":
      return [{ type: "prompt", text: item.content ?? "", at }];
    case "AgentMessage":
    case "Plan":
      return [{ type: "answer", text: item.content ?? item.text ?? "", at }];
    case "CommandExecution":
      return [{ type: "result", id, failed, output: item.aggregated_output }];
    case "FileChange": {
      const diffs = Object.entries(item.changes ?? {}).map(([path, change]) => ({
        path: change.move_path ?? path,
        patch: patchOf(change),
      }));
      return [{ type: "result", id, failed, diffs }];
    }
    case "SubAgentActivity":
      return [{ type: "result", id, subagent: item.agent_thread_id }];
    default:
      return [];
  }
}

/** A call with the name and input that its hook would give. */
function callOf({ name, arguments: json, input }: Row["payload"]): Pick<CallPart, "name" | "input"> {
  const parsed = parseJson(json ?? "");
  const fields = parsed.ok ? parsed.value : input;
  const shell = Shell.safeParse(fields).data;
  if (shell) return { name: "Bash", input: { command: shell.cmd, workdir: shell.workdir } };
  return { name: name ?? "tool", input: name === PATCH_TOOL ? { command: input } : fields };
}

/** A call's output as the model got it, less the lines that Codex puts before it. */
function resultOf({ call_id: id, output }: Row["payload"]): ResultPart {
  const [head = "", rest = output] =
    /^((?:Chunk ID|Exit code|Wall time):.*?)\nOutput:\n(.*)$/s.exec(output ?? "")?.slice(1) ?? [];
  const failed = head
    ? /code:? [1-9]/.test(head)
    : /aborted by user|rejected by user|verification failed/.test(output ?? "");
  return { type: "result", id: id ?? "", failed, output: rest };
}

export function partsOf({ type, payload, timestamp: at }: Row): TranscriptPart[] {
  // Its first line only tells the model that a summary follows.
  if (type === "compacted") return [{ type: "compaction", text: payload.message?.replace(/^.*\n/, "") ?? "", at }];
  switch (payload.type) {
    case "item_completed":
      return payload.item ? itemParts(payload.item, at) : [];
    case "function_call":
    case "custom_tool_call":
      return [{ type: "call", id: payload.call_id ?? "", ...callOf(payload), at }];
    case "function_call_output":
    case "custom_tool_call_output":
      return [resultOf(payload)];
    case "turn_aborted":
      return [{ type: "interruption", text: "", at }];
    case "task_complete":
      return payload.error ? [{ type: "error", text: payload.error.message, at }] : [];
    // Files from before Codex had items.
    case "user_message":
    case "agent_message":
      return payload.message
        ? [{ type: payload.type === "user_message" ? "prompt" : "answer", text: payload.message, at }]
        : [];
    default:
      return [];
  }
}

function callOfItem({ payload: { item }, timestamp: at }: Row): CallPart | undefined {
  const call = { type: "call", id: item?.id ?? "", at } as const;
  if (item?.command) return { ...call, name: "Bash", input: { command: item.command.at(-1) } };
  return item?.changes ? { ...call, name: "Edit", input: { path: Object.keys(item.changes).join(", ") } } : undefined;
}

/** The rows of the live branch, which may span several files. Yields undefined if an earlier one has gone. */
function* liveRows(
  file: string,
  place: Place,
  files: TranscriptFiles,
  later: string[] = [],
  end?: number,
): Generator<Row | undefined> {
  for (const row of linesLike(Row, files.lastLines(file, end))) {
    yield row;
    const base = row.payload.history_base;
    if (!base) continue;
    const earlier = findRollout(place, files, (name) => name.endsWith(`${base.thread_id}.jsonl`));
    if (earlier && !later.includes(earlier))
      yield* liveRows(earlier, place, files, [...later, file], base.end_byte_offset);
    else yield undefined;
  }
}

function* read(file: string, place: Place, files: TranscriptFiles): Generator<TranscriptPart> {
  // The commands and patches that a script runs have an item but no call, so they are shown after the script's call.
  let uncalled: CallPart[] = [];
  for (const row of liveRows(file, place, files)) {
    if (!row) yield { type: "note", text: "The file with its earlier part has gone." };
    for (const part of row ? partsOf(row) : []) {
      if (part.type === "call") uncalled = uncalled.filter(({ id }) => id !== part.id);
      if (part.type === "prompt" || (part.type === "call" && part.name === SCRIPT_TOOL)) yield* uncalled.splice(0);
      yield part;
    }
    const call = row && callOfItem(row);
    if (call) uncalled.push(call);
  }
}

export const conversation: ConversationSource = {
  // A rewind starts another file, which no hook names before the next prompt.
  locate: (owner, files) =>
    findRollout(owner, files, (name) => name.includes(`-${owner.subagent ?? owner.sessionId}`)) ??
    (owner.subagent ? undefined : owner.transcriptPath),
  read,
  title(_, owner, files) {
    const index = files.lastLines(join(folder(owner), "session_index.jsonl"));
    for (const { id, thread_name } of linesLike(Named, index, NAMED_ROWS))
      if (id === owner.sessionId) return thread_name;
  },
};
