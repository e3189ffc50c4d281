import { readFileSync } from "node:fs";

/** The fenced blocks of one language in a Markdown file. Tests run these, so that what a page shows is what works. */
export const blocksOf = (file: string, language: string) =>
  [...readFileSync(file, "utf8").matchAll(/^```(\w*)\n(.*?)^```$/gms)]
    .filter(([, name]) => name === language)
    .map(([, , text]) => text);

/** The lines of each `sh` block, without their comments. */
export const commandsOf = (file: string) =>
  blocksOf(file, "sh").map((block) =>
    block
      .replace(/ +# .*/g, "")
      .trimEnd()
      .split("\n"),
  );
