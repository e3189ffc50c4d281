import { EventEmitter } from "node:events";
import { MARK_PASTES } from "./keys.js";

const ENTER = `\x1b[?1049h\x1b[?25l\x1b[?7l${MARK_PASTES.on}`;
const LEAVE = `${MARK_PASTES.off}\x1b[?7h\x1b[?25h\x1b[?1049l`;
// Terminals that know these show a frame all at once; the others ignore them.
const BEGIN_FRAME = "\x1b[?2026h";
const END_FRAME = "\x1b[?2026l";

/**
 * The alternate screen. It takes whole frames and writes only the lines that changed. Ink's own output is not used: its
 * layout takes twice as long as the rest of a frame, and it clears the terminal for a full-height frame.
 */
export class Screen extends EventEmitter {
  readonly #terminal: NodeJS.WriteStream;
  #shown: string[] = [];
  #isOpen = false;

  constructor(terminal: NodeJS.WriteStream) {
    super();
    this.#terminal = terminal;
  }

  get columns(): number {
    return this.#terminal.columns || 80;
  }

  get rows(): number {
    return this.#terminal.rows || 24;
  }

  open(): void {
    if (this.#isOpen) return;
    this.#isOpen = true;
    this.#terminal.on("resize", this.#onResize).write(ENTER);
    this.#onResize();
  }

  close(): void {
    if (this.#isOpen) this.#terminal.off("resize", this.#onResize).write(LEAVE);
    this.#isOpen = false;
  }

  /** Returns how many bytes that took. */
  show(frame: readonly string[]): number {
    if (!this.#isOpen) return 0;
    const lines = Array.from({ length: this.rows }, (_, row) => frame[row]?.trimEnd() ?? "");
    const changed = lines
      .map((line, row) => (line === this.#shown[row] ? "" : `\x1b[${row + 1}H\x1b[2K${line}`))
      .join("");
    this.#shown = lines;
    if (changed) this.#terminal.write(BEGIN_FRAME + changed + END_FRAME);
    return Buffer.byteLength(changed);
  }

  // The terminal may have moved or cut what it showed, so every line is written again.
  readonly #onResize = (): void => {
    this.#shown = [];
    this.emit("resize");
  };
}
