import type { ConversationCall, ConversationItem, ConversationText, Turn } from "@fleet/protocol";

const NOTHING_MORE = { input: null, output: null, diffs: [], subagent: null };

function itemsOfTurn({ prompt, startedAt, endedAt, outcome, calls, message }: Turn): ConversationItem[] {
  const said = (type: ConversationText["type"], at: number | null, text: string): ConversationText => ({
    type,
    id: `${type}-${startedAt}`,
    at,
    text,
  });
  return [
    ...(prompt ? [said("prompt", startedAt, prompt)] : []),
    ...calls.map(
      ({ id, agentId, name, summary, result, startedAt: at }, index): ConversationCall => ({
        ...NOTHING_MORE,
        type: "call",
        id: id ?? `call-${at}-${index}`,
        at,
        name,
        summary: agentId ? `↳ ${summary}` : summary,
        result,
      }),
    ),
    ...(message ? [said("answer", endedAt, message)] : []),
    ...(outcome === "interrupted" ? [said("interruption", endedAt, "")] : []),
  ];
}

/** What the journal has kept of a conversation, newest first. */
export const itemsOfTurns = (turns: readonly Turn[]): ConversationItem[] => turns.flatMap(itemsOfTurn).reverse();
