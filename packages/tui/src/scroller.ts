import { plural } from "@fleet/presentation";
import { MOVE_KEYS, stepOf } from "./keys.js";
import { type Binding, when } from "./page.js";
import { dim, type Line, spread } from "./text/line.js";

/** A window on more lines than fit. Its last line says which of them are shown. */
export class Scroller {
  #top = 0;
  #page = 1;
  #last = 0;
  /** How many lines, from the first on and with none left out, have been on screen. */
  #seen = 0;
  hasShownAll = false;

  get canScroll(): boolean {
    return this.#last > 0;
  }

  /** The first line on screen, and the one after the last. */
  get shown(): { top: number; end: number } {
    const top = Math.min(this.#top, this.#last);
    return { top, end: top + this.#page };
  }

  get isAtEnd(): boolean {
    return this.#top >= this.#last;
  }

  /** For a caller that scrolls more than once between two frames. */
  setLength(lines: number): void {
    this.#last = Math.max(0, lines - this.#page);
  }

  scrollTo(top: number): void {
    this.#top = Math.max(0, top);
  }

  /** Scrolls as little as it takes to show these lines, or else the first of them. */
  reveal(first: number, last = first): void {
    this.scrollTo(Math.min(first, Math.max(this.shown.top, last + 1 - this.#page)));
  }

  view(lines: readonly Line[], width: number, height: number, note: Line = []): Line[] {
    this.#page = Math.max(1, height - 1);
    this.setLength(lines.length);
    const top = Math.min(this.#top, this.#last);
    if (top <= this.#seen) this.#seen = Math.max(this.#seen, top + this.#page);
    this.hasShownAll = this.#seen >= lines.length;
    const shown = Array.from({ length: this.#page }, (_, row) => lines[top + row] ?? []);
    const position = this.canScroll
      ? `lines ${top + 1}-${top + this.#page} of ${lines.length}${top < this.#last ? " ↓" : ""}`
      : `all ${plural(lines.length, "line")} shown`;
    return [...shown, spread(note, [dim(position)], width - 1)];
  }

  showUnseen(): void {
    this.#top = this.#seen;
  }

  bindings(): Binding[] {
    return when(this.canScroll, {
      keys: MOVE_KEYS,
      hint: ["j/k", "scroll"],
      run: ({ key }) => this.#move(stepOf(key, this.#page)),
    });
  }

  #move(step: number): void {
    const top = Math.max(0, Math.min(this.#top, this.#last) + step);
    this.#top = Math.min(top, this.#last);
  }
}
