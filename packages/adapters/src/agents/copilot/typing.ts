import type { CommandDialog, Interrupts, KeyAnswers, Replies, Screen } from "../../answers.js";
import { rowAbove, ruledInput, span } from "../../helpers/index.js";

const QUESTION = "Do you want to run this command?";
const ALLOW_ONCE = /^[❯ ] (\d)\. Yes$/;
const DENY = /^[❯ ] \d\. No\b.*\(Esc( to stop)?\)$/;
/** Two frames, each with a space inside it, on either side of the command. */
const FRAMES = 8;

const inFrame = (row: string): string | undefined => /^│ (.*?) *│$/.exec(row)?.[1];

/** Reads the dialog from the last row up. The command has its own frame, so it can't imitate the other rows. */
function dialog({ rows, columns }: Screen): CommandDialog | "cut" | undefined {
  const last = rows.findLastIndex((row) => row !== "");
  if (!/^╰─+╯$/.test(rows[last] ?? "")) return undefined;
  const top = rowAbove(rows, last, (row) => inFrame(row) === undefined);
  const body = rows.slice(top + 1, last).map((row) => inFrame(row) ?? "");
  const end = body.findLastIndex((row) => /^╰─+╯$/.test(row));
  const [question, first = "", ...others] = body.slice(end + 1).filter(Boolean);
  const allow = ALLOW_ONCE.exec(first)?.[1];
  if (end < 0 || question !== QUESTION || !allow || !others.some((row) => DENY.test(row))) return undefined;
  const start = rowAbove(body, end, (row) => inFrame(row) === undefined);
  if (!/^╭─+╮$/.test(rows[top] ?? "") || !/^╭─+╮$/.test(body[start] ?? "")) return "cut";
  // Anything between the title's rule and the command would be approved unseen.
  if (!/^─+$/.test(body[start - 1] ?? "")) return undefined;
  return {
    lines: body.slice(start + 1, end).map((row) => inFrame(row) ?? ""),
    prefix: "",
    width: columns - FRAMES,
    keys: { allow, deny: "Escape" },
    rows: span(top, last),
  };
}

export const keys: KeyAnswers = { dialog };

export const reply: Replies = {
  input: (screen) => ruledInput(screen, "❯"),
  foldedPaste: /^\[Paste #\d+ - \d+ lines?\]$/,
  command: /^[/!&$]/,
};

export const interrupt: Interrupts = { busy: / Working.* esc /, keys: ["Escape", "Escape"] };
