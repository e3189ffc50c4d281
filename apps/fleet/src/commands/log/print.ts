import type { ConversationItem, Session } from "@fleet/protocol";
import {
  callDetails,
  callHeading,
  indented,
  type Line,
  span,
  speakerLine,
  textLines,
  type Voice,
  verbatim,
} from "@fleet/tui/internal/text";
import { printLines } from "../../shared/output.js";

/** A call that started a subagent has that one's conversation as `items`. */
export type LogItem = ConversationItem & { items?: LogItem[] };

/** Where there is no terminal, lines are not wrapped. */
const UNWRAPPED = 1_000_000;
const INDENT = 4;

function linesOf(item: LogItem, voice: Voice, isFull: boolean): Line[] {
  const inner = { ...voice, width: voice.width - INDENT };
  if (item.type === "call") {
    const subagent = item.items?.flatMap((each) => linesOf(each, { ...inner, isSubagent: true }, isFull));
    return [
      [span("  "), ...callHeading(item)],
      ...indented(subagent ?? (isFull ? callDetails(item, inner) : []), INDENT),
    ];
  }
  // A program is better served by the Markdown itself.
  const isRaw = !process.stdout.isTTY && (item.type === "answer" || item.type === "prompt");
  const lines = isRaw ? [speakerLine(item, voice), ...verbatim(item.text, voice.width)] : textLines(item, voice);
  return [
    ...lines,
    ...(isFull && item.type === "compaction" ? indented(verbatim(item.text, inner.width), INDENT) : []),
  ];
}

/** Prints items one by one, with an empty line between them, except between two calls. */
export function itemPrinter({ tool, cwd }: Session, isFull: boolean): (item: LogItem) => void {
  const voice = { tool, cwd, isSubagent: false, width: process.stdout.columns || UNWRAPPED };
  let previous: LogItem | undefined;
  return (item) => {
    const isSpaced = previous && (previous.type !== "call" || item.type !== "call");
    printLines([...(isSpaced ? [[]] : []), ...linesOf(item, voice, isFull)]);
    previous = item;
  };
}
