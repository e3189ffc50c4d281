import { MOVE_KEYS, stepOf } from "../keys.js";
import { bold, dim, gap, type Line, span } from "../text/line.js";
import { columns } from "../text/table.js";
import { footer, type Hint } from "../views/bars.js";
import { CANCEL } from "./dialog.js";
import { showInline } from "./inline.js";
import { cursorMark, windowOf } from "./rows.js";

export interface Choice<T> {
  value: T;
  label: string;
  /** Columns after the label. */
  details?: readonly string[];
}

const MOVE: Hint = ["↑↓", "move"];
const LEAVE: Hint = ["Esc", "cancel"];

interface List<T> {
  title: string;
  choices: readonly Choice<T>[];
  hints: readonly Hint[];
  leave?: Hint;
  mark?(value: T): Line;
}

function showList<T, R>(list: List<T>, onKey: (key: string, value: T) => R | undefined): Promise<R | undefined> {
  const { title, choices, hints, leave = LEAVE, mark } = list;
  let cursor = 0;
  return showInline<R>({
    lines({ width, height }) {
      const rows = choices.map(({ value, label, details = [] }, index) => [
        [cursorMark(index === cursor), ...(mark?.(value) ?? []), span(label, { bold: index === cursor })],
        ...details.map((detail) => [dim(detail)]),
      ]);
      const shown = windowOf(columns(rows), cursor, height - 2);
      const place = shown.length < rows.length ? [dim(`  ${cursor + 1} of ${rows.length}`)] : [];
      return [[bold(title), ...place], ...shown, [gap(1), ...footer([...hints, MOVE], [leave], width - 1)]];
    },
    onKey({ key }) {
      if (key === "escape" || key === "q") return CANCEL;
      if (MOVE_KEYS.includes(key)) cursor = Math.max(0, Math.min(choices.length - 1, cursor + stepOf(key, 10)));
      const choice = choices[cursor];
      return choice && onKey(key, choice.value);
    },
  });
}

/** One of the choices, or undefined if the user cancels. */
export const pick = <T>(title: string, choices: readonly Choice<T>[]): Promise<T | undefined> =>
  showList({ title, choices, hints: [["Enter", "choose"]] }, (key, value) => (key === "enter" ? value : undefined));

/** Those that the user marks, in the order of marking. With none marked, Enter marks the one under the cursor. */
export function pickSeveral<T>(title: string, choices: readonly Choice<T>[]): Promise<T[] | undefined> {
  const marked = new Set<T>();
  const mark = (value: T): Line => [marked.has(value) ? span("[x] ", { colour: "green" }) : dim("[ ] ")];
  const hints: Hint[] = [
    ["Space", "mark"],
    ["Enter", "done"],
  ];
  return showList({ title, choices, hints, mark }, (key, value) => {
    if (key === "enter" && marked.size > 0) return [...marked];
    if ((key === " " || key === "enter") && !marked.delete(value)) marked.add(value);
  });
}

/** A choice, and whether the user wants to change or to delete it. */
export function pickToEdit<T>(
  title: string,
  choices: readonly Choice<T>[],
): Promise<{ value: T; action: "change" | "delete" } | undefined> {
  const hints: Hint[] = [
    ["Enter", "change"],
    ["d", "delete"],
  ];
  return showList({ title, choices, hints, leave: ["Esc", "done"] }, (key, value) => {
    if (key === "enter" || key === "d") return { value, action: key === "d" ? "delete" : "change" };
  });
}
