import { createInterface } from "node:readline";

/** Whether there is someone to ask. */
export const canAsk = (): boolean => Boolean(process.stdin.isTTY && process.stderr.isTTY);

/** Asks on stderr, and returns the answer in lower case. Ctrl-C and Ctrl-D give an empty one. */
export function askLine(question: string): Promise<string> {
  return new Promise((resolve) => {
    const terminal = createInterface({ input: process.stdin, output: process.stderr });
    let answer: string | undefined;
    terminal.on("close", () => {
      if (answer === undefined) process.stderr.write("\n");
      resolve(answer?.trim().toLowerCase() ?? "");
    });
    terminal.question(`${question} `, (line) => {
      answer = line;
      terminal.close();
    });
  });
}

export const isYes = (answer: string): boolean => answer === "y" || answer === "yes";

export const confirm = async (question: string): Promise<boolean> => isYes(await askLine(`${question} [y/N]`));
