import type { Press } from "./keys.js";
import { Pace } from "./pace.js";
import { Screen } from "./screen.js";
import { releaseStdin } from "./stdin.js";
import { cut, type Line } from "./text/line.js";
import { paint, paletteOf } from "./text/paint.js";

export interface Size {
  width: number;
  height: number;
}

export interface Display {
  /** Draws at once, as after a key. */
  draw(): void;
  /** Draws soon. A busy agent then costs a few frames a second, not one for each event. */
  drawSoon(): void;
  /** Until this is called, keys wait in the terminal. Ink, which reads them, takes longer to load than a first frame. */
  listen(onPresses: (presses: Press[]) => void): Promise<void>;
  /** Resolves once another program can have the terminal. */
  close(): Promise<void>;
}

/** Shows what `view` returns on the whole terminal. */
export function openDisplay(view: (size: Size) => Line[]): Display {
  const screen = new Screen(process.stdout);
  const palette = paletteOf(process.stdout);
  const pace = new Pace();
  let timer: NodeJS.Timeout | undefined;
  let isOpen = true;
  let stopReading: (() => void) | undefined;

  screen.open();
  // Or the terminal would echo the keys that wait.
  process.stdin.setRawMode(true);

  function schedule(delay: number): void {
    clearTimeout(timer);
    if (isOpen) timer = setTimeout(drawFrame, delay, "paced");
  }

  function drawFrame(cause: "paced" | "asked"): void {
    if (!isOpen) return;
    const size = { width: screen.columns, height: screen.rows };
    const lines = view(size)
      .slice(0, size.height)
      .map((line) => paint(cut(line, size.width), palette));
    const bytes = screen.show(lines);
    if (bytes > 0) pace.changed(cause === "paced" ? bytes : 0);
    schedule(pace.untilTick());
  }

  function draw(): void {
    pace.noteActivity();
    drawFrame("asked");
  }

  screen.on("resize", draw);
  const restore = (): void => screen.close();
  process.on("exit", restore);
  return {
    draw,
    drawSoon() {
      pace.noteActivity();
      schedule(pace.untilUpdate());
    },
    async listen(onPresses) {
      const { readKeys } = await import("./keyboard.js");
      if (isOpen) stopReading = readKeys(onPresses);
    },
    close() {
      isOpen = false;
      clearTimeout(timer);
      process.off("exit", restore);
      restore();
      stopReading?.();
      return releaseStdin();
    },
  };
}
