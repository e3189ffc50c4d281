import type { ConversationCall, ConversationItem, ConversationText, Session } from "@fleet/protocol";
import { plural } from "./sessions.js";

/** A text, or the calls between two texts. */
export type ConversationBlock = ConversationText | { type: "calls"; id: string; calls: ConversationCall[] };

export function blocksOf(items: readonly ConversationItem[]): ConversationBlock[] {
  const blocks: ConversationBlock[] = [];
  for (const item of items) {
    const last = blocks.at(-1);
    if (item.type !== "call") blocks.push(item);
    else if (last?.type === "calls") last.calls.push(item);
    else blocks.push({ type: "calls", id: item.id, calls: [item] });
  }
  return blocks;
}

const KINDS: [noun: string, isOfKind: (call: ConversationCall) => boolean][] = [
  ["edit", ({ diffs, summary }) => diffs.length > 0 || /^(Edit|Write)\b/.test(summary)],
  ["read", ({ summary }) => /^(Read|Grep|Glob|List)\b/.test(summary)],
  ["command", ({ summary }) => summary.startsWith("Bash")],
  ["subagent", ({ subagent, summary }) => subagent !== null || summary.startsWith("Agent")],
];

/** Such as `14 calls: 6 edits, 5 reads, 3 commands`, and apart from that `1 failed`. */
export function callsInBrief(calls: readonly ConversationCall[]): { counts: string; failed: string | undefined } {
  const kinds = calls.map((call) => KINDS.find(([, isOfKind]) => isOfKind(call))?.[0]);
  const counts = KINDS.flatMap(([noun]) => {
    const count = kinds.filter((kind) => kind === noun).length;
    return count > 0 ? plural(count, noun) : [];
  });
  const failed = calls.filter(({ result }) => result === "failed").length;
  return {
    counts: [plural(calls.length, "call"), counts.join(", ")].filter(Boolean).join(": "),
    failed: failed > 0 ? `${failed} failed` : undefined,
  };
}

export const hasDetails = ({ input, output, diffs }: ConversationCall): boolean =>
  Boolean(input || output || diffs.length);

const CALL_MARKS = new Map([
  ["ok", "✓"],
  ["failed", "✗"],
  ["running", "●"],
]);
export const callMark = (result: string): string => CALL_MARKS.get(result) ?? "–";

export const COMPACTED = "The conversation was compacted here";

/** Who says a text. A subagent's prompt is its task, and not the user's words. */
export function speakerOf({ type }: ConversationText, tool: string, isSubagent: boolean): string {
  if (type === "prompt") return isSubagent ? "Task" : "You";
  return isSubagent ? "Subagent" : tool.charAt(0).toUpperCase() + tool.slice(1);
}

export const noConversation = ({ reason }: Session): string =>
  reason === "found" ? "fleet doesn't know this agent's session until it reports." : "Nothing has been said yet.";
