import type { CommandDialog, InputBox, Interrupts, KeyAnswers, Replies, Screen } from "../../answers.js";
import { rowAbove, ruledInput, span } from "../../helpers/index.js";

const HEADING = "  Would you like to run the following command?";
const KEYS = /^ {2}Press enter to confirm or esc to cancel/;
const ALLOW_ONCE = /^[› ] 1\. Yes, proceed \(([a-z])\)$/;
const DENY = /^[› ] \d\. No, and tell Codex what to do differently \((esc|[a-z])\)$/;
/** Anything else above the command, such as a rule that widens the sandbox, would be approved unseen. */
const KNOWN_PARAGRAPH = /^ {2}(Environment|Reason|Thread): /;
const CUT = /^ {2}\[… \d+ lines\]/;
const MARGIN = 2;

const isBlank = (row: string | undefined): boolean => row === "";

/** Reads the dialog from the last row up. Codex indents the model's text, so it can't imitate the chosen option. */
function dialog({ rows, columns }: Screen): CommandDialog | "cut" | undefined {
  const last = rows.findLastIndex((row) => !isBlank(row));
  if (!KEYS.test(rows[last] ?? "")) return undefined;
  const chosen = rowAbove(rows, last, (row) => /^\S/.test(row));
  if (!/^› \d\. /.test(rows[chosen] ?? "")) return undefined;
  // The reason or the command may repeat the heading, so the highest one is the dialog's own.
  const heading = rows.indexOf(HEADING, rowAbove(rows, chosen, (row) => /^\S/.test(row)) + 1);
  if (heading < 0 || heading > chosen) return undefined;
  if (!isBlank(rows[last - 1]) || rows.slice(heading, chosen).some((row) => CUT.test(row))) return "cut";

  const options = rowAbove(rows, chosen, isBlank) + 1;
  const [allow, deny] = [ALLOW_ONCE.exec(rows[options] ?? "")?.[1], DENY.exec(rows[last - 2] ?? "")?.[1]];
  const start = rows.findIndex((row, index) => index > heading && row.startsWith("  $ "));
  if (!allow || !deny || start < 0 || start >= options || !isBlank(rows[start - 1])) return undefined;
  const paragraphs = rows.slice(heading + 1, start).filter((row, index) => row && isBlank(rows[heading + index]));
  if (!paragraphs.every((row) => KNOWN_PARAGRAPH.test(row))) return undefined;
  return {
    lines: rows.slice(start, options).map((row) => row.slice(MARGIN)),
    prefix: "$ ",
    width: columns - 2 * MARGIN,
    keys: { allow, deny: deny === "esc" ? "Escape" : deny },
    rows: span(heading, last),
  };
}

function input(screen: Screen): InputBox | undefined {
  const box = screen.title.includes("Action Required") ? undefined : ruledInput(screen, "›");
  // A box that has scrolled says so at its right edge.
  return box && { ...box, lines: box.lines.map((line) => line.replace(/ ↑$/, "").trimEnd()) };
}

export const keys: KeyAnswers = { dialog };

export const reply: Replies = {
  input,
  foldedPaste: /^\[Pasted Content \d+ chars\]$/,
  command: /^[/!]/,
};

export const interrupt: Interrupts = { busy: /esc to interrupt/, keys: ["Escape"], leavesCommand: true };
