import { Editor } from "./editor/editor.js";
import type { Press } from "./keys.js";
import { bold, dim, type Line, lineWidth, span, spread } from "./text/line.js";
import { paragraph } from "./text/wrap.js";

/** Takes the footer's place, and every key. */
export interface Prompt {
  lines(width: number): Line[];
  /** Returns undefined while it stays open, and otherwise what to do once it has closed. */
  onKey(press: Press): (() => unknown) | undefined;
  /** The dashboard closes while it is open. */
  onQuit?(): void;
}

const nothing = (): void => {};

export function confirmation(question: string, onYes: () => unknown, onNo = nothing): Prompt {
  return {
    lines: (width) => [
      ...paragraph(question, width - 1, 1, { bold: true, colour: "yellow" }),
      [bold(" y"), dim(" yes   "), bold("n"), dim(" no")],
    ],
    onKey: ({ key, inBurst }) => (key === "y" && !inBurst ? onYes : onNo),
  };
}

export interface TextQuestion {
  label: string;
  initial?: string;
  /** What Enter does, for the hint. */
  verb: string;
  onChange?(text: string): void;
  onSubmit?(text: string): unknown;
  onCancel?(): void;
}

export function textPrompt({
  label,
  initial = "",
  verb,
  onChange,
  onSubmit,
  onCancel = nothing,
}: TextQuestion): Prompt {
  const editor = new Editor(initial);
  return {
    lines(width) {
      const lead = span(` ${label} `, { bold: true });
      const hint = width < 70 ? [] : [bold("Enter"), dim(` ${verb}  `), bold("Esc"), dim(" cancel")];
      return [spread([lead, ...editor.line(width - lineWidth([lead, ...hint]) - 2)], hint, width - 1)];
    },
    onKey({ key }) {
      if (key === "escape") return onCancel;
      if (key === "enter") return () => onSubmit?.(editor.text);
      editor.press(key);
      onChange?.(editor.text);
    },
  };
}
