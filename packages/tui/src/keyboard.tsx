import { Writable } from "node:stream";
import { type Key, render } from "ink";
import { keyReader, type Press } from "./keys.js";
import { Lines } from "./Lines.js";

/** Reports the terminal's keys until the returned function is called. */
export function readKeys(onPresses: (presses: Press[]) => void): () => void {
  const pressesOf = keyReader();
  const onInput = (input: string, key: Key): void => onPresses(pressesOf(input, key));
  // Ink is used only to read keys, so its output is discarded. `Screen` does the drawing.
  const nowhere = Object.assign(new Writable({ write: (_text, _encoding, done) => done() }), { columns: 80, rows: 24 });
  const options = { stdout: nowhere as NodeJS.WriteStream, debug: true, exitOnCtrlC: false, patchConsole: false };
  const ink = render(<Lines lines={[]} onInput={onInput} />, options);
  return () => ink.unmount();
}
