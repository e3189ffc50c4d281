import { headOf, type Line, span, textWidth } from "../text/line.js";

const graphemes = new Intl.Segmenter();
const WORD_BEFORE = /[\p{L}\p{N}_]*[^\p{L}\p{N}_]*$/u;
const WORD_AFTER = /^[^\p{L}\p{N}_]*[\p{L}\p{N}_]*/u;
/** A word or a character is looked for this near the cursor, so that a key takes no longer in a long text. */
const NEAR = 200;

const charactersOf = (text: string): string[] => [...graphemes.segment(text)].map(({ segment }) => segment);

/** Text with a cursor, and a shell's keys for editing it. Every form and prompt uses it. */
export class Editor {
  #before: string;
  #after = "";

  constructor(initial = "") {
    this.#before = initial;
  }

  get text(): string {
    return this.#before + this.#after;
  }

  /** Puts the cursor at the end. */
  set text(text: string) {
    [this.#before, this.#after] = [text, ""];
  }

  insert(text: string): void {
    this.#before += text;
  }

  press(key: string): void {
    if (/^[\P{Cc}\n\t]$/u.test(key)) {
      this.insert(key);
      return;
    }
    const [before, after] = [this.#before.slice(-NEAR), this.#after.slice(0, NEAR)];
    const back = {
      character: charactersOf(before).at(-1),
      word: WORD_BEFORE.exec(before)?.[0],
      line: this.#lineBefore,
    };
    const ahead = { character: charactersOf(after)[0], word: WORD_AFTER.exec(after)?.[0], line: this.#lineAfter };
    if (key === "left" || key === "ctrl-b") this.#moveBack(back.character);
    else if (key === "right" || key === "ctrl-f") this.#moveAhead(ahead.character);
    else if (key === "word-left") this.#moveBack(back.word);
    else if (key === "word-right") this.#moveAhead(ahead.word);
    else if (key === "home" || key === "ctrl-a") this.#moveBack(back.line);
    else if (key === "end" || key === "ctrl-e") this.#moveAhead(ahead.line);
    else if (key === "backspace") this.#takeBefore(back.character);
    else if (key === "ctrl-w") this.#takeBefore(/\S*\s*$/.exec(before)?.[0]);
    else if (key === "ctrl-u") this.#takeBefore(back.line || back.character);
    else if (key === "ctrl-d") this.#takeAfter(ahead.character);
    else if (key === "ctrl-k") this.#takeAfter(ahead.line || ahead.character);
  }

  /** Moves to the same column of the line above or below. Returns false if there is no such line. */
  changeLine(step: 1 | -1): boolean {
    if (!(step < 0 ? this.#before : this.#after).includes("\n")) return false;
    const column = charactersOf(this.#lineBefore).length;
    if (step > 0) this.#moveAhead(`${this.#lineAfter}\n`);
    else {
      this.#moveBack(`\n${this.#lineBefore}`);
      this.#moveBack(this.#lineBefore);
    }
    this.#moveAhead(charactersOf(this.#lineAfter).slice(0, column).join(""));
    return true;
  }

  /** Draws `shown`, which is the text or a mask of equal length, on one line. It scrolls to keep the cursor in view. */
  line(width: number, shown = this.text): Line {
    const characters = [...shown.replaceAll("\n", "↵")];
    const cursor = [...this.#before].length;
    const before = characters.slice(0, cursor).slice(-Math.max(1, width));
    while (before.length > 0 && textWidth(before.join("")) > width - 3) before.shift();
    return [
      span((before.length < cursor ? "…" : "") + before.join("")),
      span(characters[cursor] ?? " ", { inverse: true }),
      span(characters.slice(cursor + 1, cursor + width).join("")),
    ];
  }

  /** Draws at most `height` rows around the cursor, with long lines wrapped. */
  lines(width: number, height: number): Line[] {
    const rowsOf = (text: string): string[] =>
      text.split("\n").flatMap((line) => rowsOfLine(span(line).text, width - 2));
    const above = rowsOf(this.#before.split("\n").slice(-height).join("\n"));
    const start = above.pop() ?? "";
    const [here = "\n"] = charactersOf(this.#after.slice(0, NEAR));
    const rest = here === "\n" ? this.#after : this.#after.slice(here.length);
    const cursor = span(here === "\n" ? " " : here, { inverse: true });
    const [first = "", ...later] = rest.slice(0, width * height * 2).split("\n");
    const end = headOf(span(first).text, width - 2 - textWidth(start + cursor.text));
    const overflow = span(first).text.slice(end.length);
    const below = [...(overflow ? [overflow] : []), ...later].flatMap(rowsOf);
    const top = Math.max(0, above.length + 1 + Math.min(1, below.length) - height);
    const plain = (rows: string[]): Line[] => rows.map((row) => [span(row)]);
    return [...plain(above), [span(start), cursor, span(end)], ...plain(below)].slice(top, top + height);
  }

  get #lineBefore(): string {
    return this.#before.slice(this.#before.lastIndexOf("\n") + 1);
  }

  get #lineAfter(): string {
    return this.#after.split("\n", 1)[0] ?? "";
  }

  #takeBefore(text = ""): string {
    this.#before = this.#before.slice(0, this.#before.length - text.length);
    return text;
  }

  #takeAfter(text = ""): string {
    this.#after = this.#after.slice(text.length);
    return text;
  }

  #moveBack(text?: string): void {
    this.#after = this.#takeBefore(text) + this.#after;
  }

  #moveAhead(text?: string): void {
    this.#before += this.#takeAfter(text);
  }
}

function rowsOfLine(line: string, width: number): string[] {
  const rows: string[] = [];
  let rest = line;
  do {
    const row = headOf(rest.slice(0, width * 8), width) || rest.slice(0, 1);
    rows.push(row);
    rest = rest.slice(row.length);
  } while (rest !== "");
  return rows;
}
