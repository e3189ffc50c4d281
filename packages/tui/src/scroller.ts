import { plural } from "@fleet/presentation";
import { MOVE_KEYS, stepOf } from "./keys.js";
import { type Binding, when } from "./page.js";
import { dim, type Line, spread } from "./text/line.js";

/** A window on more lines than fit. Its last line says which of them are shown. */
export class Scroller {
  #top: number;
  #page = 1;
  #last = 0;
  /** How many lines, from the first on and with none left out, have been on screen. */
  #seen = 0;
  hasShownAll = false;

  /** `end` stays at the end as lines come, until the user scrolls up. */
  constructor(start: "start" | "end" = "start") {
    this.#top = start === "end" ? Number.POSITIVE_INFINITY : 0;
  }

  get canScroll(): boolean {
    return this.#last > 0;
  }

  view(lines: readonly Line[], width: number, height: number, note: Line = []): Line[] {
    this.#page = Math.max(1, height - 1);
    this.#last = Math.max(0, lines.length - this.#page);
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
    this.#top = step === Number.POSITIVE_INFINITY ? step : Math.min(top, this.#last);
  }
}
