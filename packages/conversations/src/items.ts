import { createHash } from "node:crypto";
import { setImmediate as letOthersRun } from "node:timers/promises";
import type { ResultPart, TextPart, TranscriptPart } from "@fleet/adapters";
import type { ConversationItem } from "@fleet/protocol";
import { mergedResult, toCall } from "./calls.js";
import type { Transcript } from "./transcript.js";

/** Reading lets other work run this often, since an agent's hook may be waiting for the observer. */
const BREAK_MS = 15;

/** Joins the pieces of each text. */
function* wholeParts(parts: Iterable<TranscriptPart>): Generator<TranscriptPart> {
  let held: TextPart | undefined;
  for (const part of parts) {
    const piece = "pieceOf" in part && part.pieceOf ? part : undefined;
    if (held && piece?.type === held.type && piece.pieceOf === held.pieceOf)
      held = { ...piece, text: piece.text + held.text };
    else {
      if (held) yield held;
      held = piece;
      if (!piece) yield part;
    }
  }
  if (held) yield held;
}

/** Not every agent gives a message an id, so it is known by its time and its first words. */
const idOf = ({ type, at, text }: TextPart): string =>
  createHash("sha256")
    .update(`${type} ${at} ${text.slice(0, 100)}`)
    .digest("hex")
    .slice(0, 16);

/** A transcript's items, newest first. `isAtWork`: its latest turn has not ended. */
export async function* itemsOf(
  transcript: Transcript,
  cwd: string | null,
  isAtWork: boolean,
): AsyncGenerator<ConversationItem> {
  const context = { adapter: transcript.adapter, cwd, isOpen: isAtWork };
  const results = new Map<string, ResultPart>();
  const seen = new Map<string, number>();
  let pausedAt = performance.now();
  for (const part of wholeParts(await transcript.parts())) {
    if (performance.now() - pausedAt > BREAK_MS) pausedAt = await letOthersRun().then(() => performance.now());
    if (part.type === "note") transcript.notes.add(part.text);
    else if (part.type === "result") results.set(part.id, mergedResult(part, results.get(part.id)));
    else if (part.type === "call") {
      if (!seen.has(part.id)) yield toCall(part, results.get(part.id), context);
      seen.set(part.id, 1);
      results.delete(part.id);
    } else {
      const { type, text, at = null } = part;
      if (type === "prompt" || type === "interruption") context.isOpen = false;
      if ((type === "prompt" || type === "answer") && text.trim() === "") continue;
      // Only its twins are counted, so that its id stays the same as other messages are added.
      const id = idOf(part);
      const twins = seen.get(id) ?? 0;
      seen.set(id, twins + 1);
      yield { type, id: twins > 0 ? `${id}-${twins}` : id, at, text };
    }
  }
}
