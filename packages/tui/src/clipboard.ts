import { execFile } from "node:child_process";
import { printable } from "@fleet/protocol";

/** Asks the terminal to copy a text, which works over ssh too. A terminal doesn't say whether it did. */
export function copyToClipboard(text: string): void {
  // Control characters would act wherever the text is pasted.
  const safe = printable(text);
  process.stdout.write(`\x1b]52;c;${Buffer.from(safe).toString("base64")}\x07`);
  // By default tmux ignores that request from a program, but passes on its own buffers.
  if (process.env.TMUX)
    execFile("tmux", ["load-buffer", "-w", "-"], () => {})
      .stdin?.on("error", () => {})
      .end(safe);
}
