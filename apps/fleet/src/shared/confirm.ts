import { createInterface } from "node:readline";

/** Whether there is someone to ask. */
export const canAsk = (): boolean => Boolean(process.stdin.isTTY && process.stderr.isTTY);

/** Asks on stderr. Only `y` or `yes` agrees; Enter, Ctrl-C and Ctrl-D decline. */
export function confirm(question: string): Promise<boolean> {
  return new Promise((resolve) => {
    const terminal = createInterface({ input: process.stdin, output: process.stderr });
    let answer: string | undefined;
    terminal.on("close", () => {
      if (answer === undefined) process.stderr.write("\n");
      resolve(/^y(es)?$/i.test(answer?.trim() ?? ""));
    });
    terminal.question(`${question} [y/N] `, (line) => {
      answer = line;
      terminal.close();
    });
  });
}
