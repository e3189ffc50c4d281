import { Writable } from "node:stream";
import { type Key, render } from "ink";
import { keyReader, MARK_PASTES } from "../keys.js";
import { Lines } from "../Lines.js";
import { releaseStdin } from "../stdin.js";
import { cut } from "../text/line.js";
import { paint, paletteOf } from "../text/paint.js";
import { CANCEL, type Dialog } from "./dialog.js";

// Pasted text is marked, so that a line break in it doesn't act as Enter.
const OPEN = `\x1b[?25l${MARK_PASTES.on}`;
const CLOSE = `\x1b[J${MARK_PASTES.off}\x1b[?25h`;

/**
 * Takes whole frames from Ink, whose own output draws nothing where `CI` is set. The cursor rests at the frame's first
 * cell, so that all of the frame can be erased even after a resize has wrapped its lines.
 */
function frameWriter(terminal: NodeJS.WriteStream): NodeJS.WriteStream {
  const frames = new Writable({
    decodeStrings: false,
    write(frame: string, _encoding, done) {
      const breaks = frame.split("\n").length - 1;
      if (breaks > 0) terminal.write(`\x1b[?2026h\r\x1b[J${frame}\r\x1b[${breaks}A\x1b[?2026l`);
      done();
    },
  });
  return Object.defineProperty(frames, "columns", { get: () => terminal.columns || 80 }) as NodeJS.WriteStream;
}

/** Shows a dialog on stderr, below what is there, and erases it afterwards. Undefined if it was cancelled. */
export function showInline<T>(dialog: Dialog<T>): Promise<T | undefined> {
  const terminal = process.stderr;
  const palette = paletteOf(terminal);
  const restore = (): void => void terminal.write(CLOSE);
  let isOpen = true;
  const pressesOf = keyReader();

  return new Promise((resolve) => {
    function frame(): string[] {
      const size = { width: (terminal.columns || 80) - 1, height: (terminal.rows || 24) - 1 };
      const lines = dialog.lines(size).slice(0, size.height);
      return lines.map((line) => paint(cut(line, size.width), palette));
    }
    const draw = (): void => ink.rerender(<Lines lines={frame()} onInput={onInput} />);

    function close(result: T | typeof CANCEL): void {
      isOpen = false;
      terminal.off("resize", draw);
      process.off("exit", restore);
      ink.rerender(null);
      ink.unmount();
      restore();
      releaseStdin().then(() => resolve(result === CANCEL ? undefined : result));
    }

    function onInput(input: string, key: Key): void {
      for (const press of pressesOf(input, key)) {
        if (!isOpen || (press.isPasted && press.key === "\n")) continue;
        const result = press.key === "ctrl-c" ? CANCEL : dialog.onKey(press);
        if (result !== undefined) close(result);
      }
      if (isOpen) draw();
    }

    terminal.write(OPEN);
    // Before the first frame, or the terminal would echo a key that is typed at once.
    process.stdin.setRawMode(true);
    const options = { stdout: frameWriter(terminal), debug: true, exitOnCtrlC: false, patchConsole: false };
    const ink = render(<Lines lines={frame()} onInput={onInput} />, options);
    terminal.on("resize", draw);
    process.on("exit", restore);
  });
}
