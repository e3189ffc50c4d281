import { Editor } from "../editor/editor.js";
import { bold, dim, fit, gap, joined, type Line, lineWidth, span, textWidth } from "../text/line.js";
import { paragraph } from "../text/wrap.js";
import { footer, type Hint } from "../views/bars.js";
import { CANCEL, type Dialog } from "./dialog.js";
import { cursorMark, windowOf } from "./rows.js";

export type Values<Name extends string> = Record<Name, string>;

export interface Field<Name extends string> {
  name: Name;
  label: string;
  initial?: string;
  /** Shown while it is empty. */
  placeholder?: string;
  /** Makes it a choice among these, and not text. */
  options?: readonly string[];
  /** Texts that Ctrl-N and Ctrl-P put in its place. */
  suggestions?: readonly string[];
  /** What the text may be the start of. While there is any, Tab completes it and doesn't move on. */
  completions?(text: string): string[];
  /** Ctrl-J and pasted text may break its line. */
  isMultiline?: boolean;
  /** What to show for the text. It must keep the number of characters. */
  mask?(text: string, values: Values<Name>): string;
  when?(values: Values<Name>): boolean;
  /** What is wrong with it, if anything. The form stays open until nothing is. */
  check?(values: Values<Name>): string | undefined;
}

export const bullets = (text: string): string => "•".repeat([...text].length);

const OPTION_STEPS: Record<string, number> = { left: -1, h: -1, right: 1, l: 1, " ": 1 };
const FIELD_STEPS: Record<string, number> = { up: -1, down: 1, tab: 1 };
const LETTER_STEPS: Record<string, number> = { k: -1, j: 1 };

function optionsLine(options: readonly string[], chosen: string, width: number): Line {
  const drawn = options.map((option) => [
    option === chosen ? span(`(•) ${option}`, { colour: "cyan" }) : dim(`( ) ${option}`),
  ]);
  const line = joined(drawn, gap(2));
  return lineWidth(line) <= width ? line : [dim("‹ "), span(chosen, { colour: "cyan" }), dim(" ›")];
}

const SUGGESTION_STEPS: Record<string, number> = { "ctrl-n": 1, "ctrl-p": -1 };
const MOST_SUGGESTIONS_SHOWN = 5;
const MOST_ROWS = 6;

function commonStart([first = "", ...others]: readonly string[]): string {
  const characters = [...first];
  while (!others.every((other) => other.startsWith(characters.join("")))) characters.pop();
  return characters.join("");
}

/** Enter goes to the next field, and on the last does what `verb` says. */
export function formDialog<Name extends string>(
  fields: readonly Field<Name>[],
  { title, verb = "save" }: { title?: string; verb?: string },
): Dialog<Values<Name>> & { values(): Values<Name> } {
  const rows = fields.map((field) => ({ ...field, input: new Editor(field.initial ?? field.options?.[0] ?? "") }));
  type Row = (typeof rows)[number];
  const values = (): Values<Name> =>
    Object.fromEntries(rows.map(({ name, input }) => [name, input.text])) as Values<Name>;
  const visible = (): Row[] => rows.filter((row) => row.when?.(values()) ?? true);
  const labelWidth = Math.max(...fields.map(({ label }) => textWidth(label))) + 2;
  let cursor = 0;
  let problem: string | undefined;
  /** What the last key, if it was Tab, could have completed to. */
  let completions: string[] = [];

  function valueLine({ input, options, mask, placeholder = "" }: Row, isHere: boolean, width: number): Line {
    if (options) return isHere ? optionsLine(options, input.text, width) : [span(input.text)];
    const shown = mask?.(input.text, values()) ?? input.text;
    const line = isHere ? input.line(width, shown) : [span(shown.replaceAll("\n", "↵"))];
    return shown === "" ? [...line, dim(placeholder)] : line;
  }

  /** Moves to the first of these that has a problem. */
  function passes(checked: readonly Row[]): boolean {
    return checked.every((row) => {
      problem = row.check?.(values());
      if (problem) cursor = visible().indexOf(row);
      return !problem;
    });
  }

  function hints(): Hint[] {
    const { length, [cursor]: row } = visible();
    const all: (Hint | false)[] = [
      ["Enter", cursor < length - 1 ? "next" : verb],
      Boolean(row?.options) && ["←→", "choose"],
      Boolean(row?.completions) && ["Tab", "complete"],
      (row?.suggestions?.length ?? 0) > 1 && ["Ctrl-N", "recent"],
      Boolean(row?.isMultiline) && ["Ctrl-J", "new line"],
      cursor < length - 1 && ["Ctrl-S", verb],
      length > 1 && ["↑↓", "move"],
    ];
    return all.filter((hint) => hint !== false);
  }

  function rowLines(row: Row, isHere: boolean, width: number): Line[] {
    const { label, input, isMultiline } = row;
    const suggestions = completions.length > 1 ? completions : (row.suggestions ?? []);
    const room = width - labelWidth - 2;
    const own = isHere && isMultiline && input.text ? input.lines(room, MOST_ROWS) : [valueLine(row, isHere, room)];
    const others = isHere ? windowOf(suggestions, suggestions.indexOf(input.text), MOST_SUGGESTIONS_SHOWN) : [];
    const below =
      suggestions.length > 1
        ? others.map((text) => [span(text, text === input.text ? { colour: "cyan" } : { dim: true })])
        : [];
    const lead = [cursorMark(isHere), ...fit([isHere ? bold(label) : dim(label)], labelWidth)];
    return [...own, ...below].map((line, index) => [...(index === 0 ? lead : [gap(labelWidth + 2)]), ...line]);
  }

  return {
    values,
    lines({ width, height }) {
      const lines = visible().flatMap((row, index) => rowLines(row, index === cursor, width));
      const notice = problem ? paragraph(problem, width, 2, { colour: "red" }) : [];
      const keys = [gap(1), ...footer(hints(), [["Esc", "cancel"]], width - 1)];
      return [
        ...(title ? [[bold(title)]] : []),
        ...windowOf(lines, cursor, height - 2 - notice.length),
        ...notice,
        keys,
      ];
    },
    onKey(press) {
      const shown = visible();
      const row = shown[cursor] as Row;
      const { options, isMultiline, suggestions = [] } = row;
      const key = isMultiline && press.isLineFeed ? "\n" : press.key;
      problem = undefined;
      completions = (key === "tab" && row.completions?.(row.input.text)) || [];
      if (completions.length > 0) {
        row.input.text = commonStart(completions);
        return undefined;
      }
      if (key === "escape" || (options && key === "q")) return CANCEL;
      if (key === "ctrl-s" || (key === "enter" && row === shown.at(-1))) return passes(shown) ? values() : undefined;
      const step = key === "enter" ? Number(passes([row])) : (FIELD_STEPS[key] ?? (options && LETTER_STEPS[key]));
      if (step !== undefined) cursor = Math.max(0, Math.min(shown.length - 1, cursor + step));
      else if (SUGGESTION_STEPS[key] && suggestions.length > 0)
        row.input.text =
          suggestions.at((suggestions.indexOf(row.input.text) + SUGGESTION_STEPS[key]) % suggestions.length) ?? "";
      else if (!options) row.input.press(isMultiline ? key : key.replace(/[\n\t]/, ""));
      else if (OPTION_STEPS[key]) {
        const index = options.indexOf(row.input.text) + OPTION_STEPS[key];
        row.input = new Editor(options.at(index % options.length) ?? "");
      }
    },
  };
}
