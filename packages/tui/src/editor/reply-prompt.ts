import type { Prompt } from "../prompts.js";
import { bold, cut, gap, lineWidth } from "../text/line.js";
import { footer, type Hint } from "../views/bars.js";
import { Editor } from "./editor.js";

const MOST_ROWS = 6;
const HINTS: Hint[] = [
  ["Enter", "send"],
  ["Ctrl-J", "new line"],
  ["Ctrl-G", "$EDITOR"],
];

export interface ReplyQuestion {
  label: string;
  initial: string;
  /** Earlier replies, oldest first. */
  history: readonly string[];
  onSubmit(text: string): unknown;
  onKeep(text: string): unknown;
  onEditExternally(text: string): unknown;
}

/** Asks for text of several lines. Up and Down go past its first and last line to earlier replies, and back. */
export function replyPrompt({ label, initial, history, onSubmit, onKeep, onEditExternally }: ReplyQuestion): Prompt {
  const editor = new Editor(initial);
  const texts = [...history, initial];
  let index = history.length;

  function move(step: 1 | -1): void {
    if (editor.changeLine(step) || texts[index + step] === undefined) return;
    texts[index] = editor.text;
    index += step;
    editor.text = texts[index] ?? "";
  }

  return {
    lines(width) {
      const lead = cut([bold(` ${label} `)], Math.floor(width / 2));
      const rows = editor.lines(width - lineWidth(lead) - 1, MOST_ROWS);
      return [
        ...rows.map((row, at) => [...(at === 0 ? lead : [gap(lineWidth(lead))]), ...row]),
        footer(HINTS, [["Esc", "keep the draft"]], width),
      ];
    },
    onKey({ key, isLineFeed }) {
      const { text } = editor;
      // Looking at an earlier reply must not lose the draft.
      if (key === "escape") return () => onKeep(index < history.length ? (texts.at(-1) ?? "") : text);
      if (key === "ctrl-g") return () => onEditExternally(text);
      if (key === "enter" && !isLineFeed) return () => onSubmit(text);
      if (key === "up" || key === "down") move(key === "up" ? -1 : 1);
      else editor.press(key === "enter" ? "\n" : key);
    },
  };
}
