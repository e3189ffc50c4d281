import { type Line, span, textWidth } from "../text/line.js";

/** One line of text with a cursor. */
export class TextInput {
  #characters: string[];
  #cursor: number;

  constructor(initial: string) {
    this.#characters = [...initial];
    this.#cursor = this.#characters.length;
  }

  get text(): string {
    return this.#characters.join("");
  }

  press(key: string): void {
    const before = this.#characters.slice(0, this.#cursor);
    if (key === "left") this.#cursor = Math.max(0, this.#cursor - 1);
    else if (key === "right") this.#cursor = Math.min(this.#characters.length, this.#cursor + 1);
    else if (key === "home" || key === "ctrl-a") this.#cursor = 0;
    else if (key === "end" || key === "ctrl-e") this.#cursor = this.#characters.length;
    else if (key === "backspace") this.#replaceBefore(before.slice(0, -1));
    else if (key === "ctrl-u") this.#replaceBefore([]);
    else if (key === "ctrl-w") this.#replaceBefore([...before.join("").replace(/\S*\s*$/, "")]);
    else if (/^\P{Cc}$/u.test(key)) this.#replaceBefore([...before, key]);
  }

  /** Draws `shown`, which is the text or a mask of equal length. It scrolls to keep the cursor within `width`. */
  line(shown: string, width: number): Line {
    const characters = [...shown];
    const before = characters.slice(0, this.#cursor).slice(-Math.max(1, width));
    while (before.length > 0 && textWidth(before.join("")) > width - 3) before.shift();
    return [
      span((before.length < this.#cursor ? "…" : "") + before.join("")),
      span(characters[this.#cursor] ?? " ", { inverse: true }),
      span(characters.slice(this.#cursor + 1).join("")),
    ];
  }

  #replaceBefore(before: string[]): void {
    this.#characters = [...before, ...this.#characters.slice(this.#cursor)];
    this.#cursor = before.length;
  }
}
