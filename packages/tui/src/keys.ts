import type { Key } from "ink";

export interface Press {
  /** A character, or a name such as `enter`, `up` or `ctrl-c`. */
  key: string;
  /** It arrived in one chunk with other keys, as pasted text does, so it must never confirm anything. */
  inBurst: boolean;
  /** The terminal has marked it as pasted, so it is text and never a command. */
  isPasted?: boolean;
  /** An `enter` that came as Ctrl-J, which begins a new line where there can be several. */
  isLineFeed?: boolean;
}

const NAMED = {
  upArrow: "up",
  downArrow: "down",
  leftArrow: "left",
  rightArrow: "right",
  pageUp: "page-up",
  pageDown: "page-down",
  home: "home",
  end: "end",
  return: "enter",
  escape: "escape",
  tab: "tab",
  backspace: "backspace",
  // What most terminals send for the backspace key.
  delete: "backspace",
} as const;

const CONTROLS = new Map([
  ["\r", "enter"],
  ["\n", "enter"],
  ["\t", "tab"],
  ["\x7f", "backspace"],
  ["\x03", "ctrl-c"],
  ["\x13", "ctrl-s"],
  ["\x15", "ctrl-u"],
  ["\x17", "ctrl-w"],
]);

function pressesOf(input: string, key: Key): Press[] {
  if (key.tab && key.shift) return [{ key: "shift-tab", inBurst: false }];
  const byWord = key.ctrl || key.meta;
  if ((byWord && key.leftArrow) || (key.meta && input === "b")) return [{ key: "word-left", inBurst: false }];
  if ((byWord && key.rightArrow) || (key.meta && input === "f")) return [{ key: "word-right", inBurst: false }];
  const name = Object.entries(NAMED).find(([flag]) => key[flag as keyof typeof NAMED])?.[1];
  if (name || key.ctrl) return [{ key: name ?? `ctrl-${input}`, inBurst: false }];
  // An escape sequence that Ink has no name for, such as a focus report.
  if (key.meta || /^\[[\d;?<]*[A-Za-z~]$/.test(input)) return [];
  const characters = [...input];
  return characters.map((character, index) => {
    // A line break within pasted text is part of that text.
    const isInnerBreak = /[\r\n]/.test(character) && index < characters.length - 1;
    return {
      key: isInnerBreak ? "\n" : (CONTROLS.get(character) ?? character),
      inBurst: characters.length > 1,
      ...(character === "\n" && { isLineFeed: true }),
    };
  });
}

/** While this mode is on, a terminal marks pasted text. */
export const MARK_PASTES = { on: "\x1b[?2004h", off: "\x1b[?2004l" };
const PASTED = new Map([
  ["enter", "\n"],
  ["tab", "\t"],
]);
const PASTE_START = "[200~";
const PASTE_END = "[201~";

/** Turns Ink's input into presses. It remembers whether a paste is under way. */
export function keyReader(): (input: string, key: Key) => Press[] {
  let isPasting = false;
  return (input, key) => {
    if (input === PASTE_START || input === PASTE_END) isPasting = input === PASTE_START;
    const presses = pressesOf(input, key);
    if (!isPasting) return presses;
    const characters = presses.map(({ key }) => PASTED.get(key) ?? key).filter((key) => [...key].length === 1);
    return characters.map((key) => ({ key, inBurst: true, isPasted: true }));
  };
}

const FAR = Number.POSITIVE_INFINITY;
const LINE_STEPS: Record<string, number> = { j: 1, down: 1, k: -1, up: -1, G: FAR, end: FAR, g: -FAR, home: -FAR };
const PAGE_STEPS: Record<string, number> = { "page-down": 1, "ctrl-d": 1, "page-up": -1, "ctrl-u": -1 };

export const MOVE_KEYS = Object.keys({ ...LINE_STEPS, ...PAGE_STEPS });

/** How far one of `MOVE_KEYS` moves a cursor or a page. */
export const stepOf = (key: string, page: number): number => LINE_STEPS[key] ?? (PAGE_STEPS[key] ?? 0) * page;
