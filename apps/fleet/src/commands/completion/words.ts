import { withSessions } from "@fleet/observer-core/client";
import { oneLine } from "@fleet/protocol";
import type { Argv } from "yargs";
import { sources } from "../../shared/context.js";
import { SELECTOR_HELP } from "../../shared/options.js";

const namesIn = (text: string, pattern: RegExp): string[] => [...text.matchAll(pattern)].map(([, name = ""]) => name);
const choicesIn = (line = ""): string[] => namesIn(/\[choices: (.*?)\]/.exec(line)?.[1] ?? "", /"([^"]+)"/g);

/** The lines under a heading of the help. */
const section = (help: string, heading: string): string[] =>
  new RegExp(`^${heading}:\\n((?:.+\\n?)+)`, "m").exec(help)?.[1]?.trimEnd().split("\n") ?? [];

async function sessionNames(): Promise<string[]> {
  const live = (await withSessions(sources, ({ sessions }) => sessions)).filter(({ state }) => state !== "offline");
  return live.map(({ name, id }) => (oneLine(name) === name ? name : oneLine(id)));
}

async function candidates(
  createParser: (args: string[]) => Argv,
  before: string[],
  current: string,
): Promise<string[]> {
  // The help is the one public view of yargs that has commands, positionals and choices alike.
  const helpOf = (path: string[]): Promise<string> => createParser(path).wrap(null).getHelp();
  const commandsIn = (help: string, depth: number): string[] =>
    section(help, "Commands").flatMap((line) => line.trim().split(/ {2,}/)[0]?.split(" ")[depth + 1] ?? []);
  let depth = 0;
  let help = await helpOf([]);
  while (commandsIn(help, depth).includes(before[depth] ?? "")) help = await helpOf(before.slice(0, ++depth));

  const options = section(help, "Options");
  if (current.startsWith("-")) return options.flatMap((line) => /--[\w-]+/.exec(line)?.[0] ?? []);
  const rest = before.slice(depth);
  const flag = rest.findLast((word) => word.startsWith("-"));
  const option = options.find((line) => /--[\w-]+/.exec(line)?.[0] === flag);
  const takesValue = option !== undefined && !option.includes("[boolean]");
  if (takesValue && (flag === rest.at(-1) || option.includes("[array]"))) return choicesIn(option);

  const given = rest.filter((word) => !word.startsWith("-")).length - (takesValue ? 1 : 0);
  const positional = section(help, "Positionals")[given];
  if (positional?.includes(SELECTOR_HELP)) return sessionNames();
  return [...choicesIn(positional), ...(given === 0 ? commandsIn(help, depth) : [])];
}

/** Prints what the last of the words may become, one a line. */
export async function complete(createParser: (args: string[]) => Argv, words: string[]): Promise<void> {
  const current = words.at(-1) ?? "";
  for (const word of await candidates(createParser, words.slice(0, -1), current)) {
    if (word.startsWith(current)) console.log(word);
  }
}
