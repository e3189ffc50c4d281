import type { ReplyPlan } from "@fleet/presentation";
import type { PromptTiming } from "@fleet/protocol";
import type { Prompt } from "../prompts.js";
import { bold, cut, gap, lineWidth } from "../text/line.js";
import { paragraph } from "../text/wrap.js";
import { footer, type Hint } from "../views/bars.js";
import { Editor } from "./editor.js";

const MOST_ROWS = 6;
const EDITING: Hint[] = [
  ["Ctrl-J", "new line"],
  ["Ctrl-G", "$EDITOR"],
];

export interface ReplyQuestion {
  label: string;
  initial: string;
  /** Earlier replies, oldest first. */
  history: readonly string[];
  /** What would become of the text if it were sent now. It changes with the session. */
  plan(text: string): ReplyPlan;
  onSubmit(text: string, when: PromptTiming): unknown;
  onKeep(text: string): unknown;
  onEditExternally(text: string): unknown;
}

/** Asks for text of several lines. Up and Down go past its first and last line to earlier replies, and back. */
export function replyPrompt(question: ReplyQuestion): Prompt {
  const { label, initial, history, plan, onSubmit, onKeep, onEditExternally } = question;
  const editor = new Editor(initial);
  const texts = [...history, initial];
  let index = history.length;

  function move(step: 1 | -1): void {
    if (editor.changeLine(step) || texts[index + step] === undefined) return;
    texts[index] = editor.text;
    index += step;
    editor.text = texts[index] ?? "";
  }

  // Looking at an earlier reply must not lose the draft.
  const keep = (): unknown => onKeep(index < history.length ? (texts.at(-1) ?? "") : editor.text);

  return {
    lines(width) {
      const { when, words, canSteer, canSendNow } = plan(editor.text);
      const lead = cut([bold(` ${label} `)], Math.floor(width / 2));
      const rows = editor.lines(width - lineWidth(lead) - 1, MOST_ROWS);
      const sending: Hint[] = when ? [["Enter", when === "now" ? "send" : "queue"]] : [];
      const steering: Hint[] = canSteer ? [["Ctrl-S", "steer this turn"]] : canSendNow ? [["Ctrl-S", "send now"]] : [];
      return [
        ...rows.map((row, at) => [...(at === 0 ? lead : [gap(lineWidth(lead))]), ...row]),
        ...paragraph(words, width - 1, 1, when ? { dim: true } : { colour: "yellow" }).slice(0, 4),
        footer([...sending, ...steering, ...EDITING], [["Esc", "keep the draft"]], width),
      ];
    },
    onKey({ key, isLineFeed }) {
      const { text } = editor;
      if (key === "escape") return keep;
      if (key === "ctrl-g") return () => onEditExternally(text);
      if (key === "ctrl-s" && plan(text).canSendNow) return () => onSubmit(text, "now");
      if (key === "ctrl-s") return plan(text).canSteer ? () => onSubmit(text, "steer") : undefined;
      // Where fleet knows of no way, the observer looks once more, and has the last word.
      if (key === "enter" && !isLineFeed) return () => onSubmit(text, plan(text).when ?? "now");
      if (key === "up" || key === "down") move(key === "up" ? -1 : 1);
      else editor.press(key === "enter" ? "\n" : key);
    },
    onQuit: keep,
  };
}
