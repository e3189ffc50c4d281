import type { Adapter, CallPart, ResultPart } from "@fleet/adapters";
import { inputAsText, joinLines, summarizeCall, wholeCall, wholeFilePatch } from "@fleet/adapters/helpers";
import { summaryFrom } from "@fleet/adapters/internal";
import type { ConversationCall, FileChange } from "@fleet/protocol";
import { clip } from "@fleet/protocol/internal";

/** For a call's input, its output and each of its diffs. Agents cut output at about this length themselves. */
const LONGEST_TEXT = 32_000;

/** Keeps both ends, since a command's verdict is at the end of its output. */
function bounded(text: string | null | undefined): string | null {
  if (!text || text.length <= LONGEST_TEXT) return text || null;
  const [head, tail] = [clip(text, LONGEST_TEXT / 2), clip(text.slice(-LONGEST_TEXT / 2), LONGEST_TEXT)];
  return [head, `… ${text.length - LONGEST_TEXT} characters are left out …`, tail].join("\n");
}

/** Adds an older result of a call to a newer one. */
export const mergedResult = (older: ResultPart, newer: ResultPart | undefined): ResultPart => ({
  ...older,
  failed: older.failed || (newer?.failed ?? older.failed),
  output: newer?.output ?? bounded(older.output),
  diffs: newer?.diffs ?? older.diffs,
  subagent: newer?.subagent ?? older.subagent,
});

function diffsOf(result: ResultPart | undefined, changes: readonly FileChange[]): ConversationCall["diffs"] {
  // A refused or failed edit changed nothing, whatever it asked for.
  if (result?.failed) return [];
  const asked = changes.flatMap(({ path, content, diff }) => {
    const patch = content === undefined ? diff : wholeFilePatch("+", content);
    return patch ? { path, patch } : [];
  });
  return (result?.diffs?.length ? result.diffs : asked).map(({ path, patch }) => ({
    path,
    patch: bounded(patch.slice(Math.max(0, patch.search(/^@@/m))).replace(/\n+$/, "")) ?? "",
  }));
}

export interface CallContext {
  adapter: Adapter;
  cwd: string | null;
  /** A call with no result may still be running. */
  isOpen: boolean;
}

export function toCall(
  { id, name, input, at }: CallPart,
  result: ResultPart | undefined,
  { adapter, cwd, isOpen }: CallContext,
): ConversationCall {
  const summary = summaryFrom(cwd, (adapter.summarize ?? summarizeCall)(name, input));
  const { command, text, changes = [], questions, diff } = wholeCall(adapter.describe, name, input);
  const diffs = diffsOf(result, changes);
  const untold = command && !summary.endsWith(`: ${command}`) ? command : undefined;
  const failed = result?.failed ?? undefined;
  return {
    type: "call",
    id,
    at: at ?? null,
    name,
    summary,
    result: failed === undefined ? (isOpen ? "running" : "unfinished") : failed ? "failed" : "ok",
    input: bounded(command ? untold : joinLines(diffs.length === 0 && diff, inputAsText(questions), text)),
    output: result?.output || null,
    diffs,
    subagent: result?.subagent ?? null,
  };
}
