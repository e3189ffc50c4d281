import type { FleetError } from "@fleet/protocol";
import { closestOf } from "../../shared/closest.js";
import { wrongUsage } from "../../shared/options.js";
import { JOBS } from "../index.js";
import { entriesOf } from "./overview.js";

const PASS_WORDS_ON = ["exec", "run", "lb"];

/** A command's help starts with its usage. */
const usageIn = (help: string): string => help.split("\n")[0] ?? "";

const anyOf = (words: string[]): string => new Intl.ListFormat("en-GB", { type: "disjunction" }).format(words);

function whatItTakes(help: string): string | undefined {
  const subcommands = [...help.matchAll(/^ {2}fleet \w+ (\w+)/gm)].map(([, name = ""]) => name);
  if (subcommands.length > 0) return `It takes ${anyOf(subcommands)}.`;
  const usage = usageIn(help);
  return /[>\]]$/.test(usage) ? `It takes \`${usage}\`. Put words that belong together in quotes.` : undefined;
}

/** What the user may have meant by words that were refused. */
async function suggestionFor([command = "", ...rest]: string[], help: string): Promise<string | undefined> {
  const names = (await entriesOf(JOBS.flatMap(({ commands }) => commands))).map(({ name }) => name).filter(Boolean);
  if (PASS_WORDS_ON.includes(command) && !rest.includes("--"))
    return `Put -- before the words that are meant for the ${command === "exec" ? "command: `fleet exec -- make test`" : `agent: \`fleet ${command} NAME -- -p "Hello"\``}.`;
  if (command.startsWith("-")) return undefined;
  if (names.includes(command)) return rest.some((word) => word.startsWith("-")) ? undefined : whatItTakes(help);
  const closest = closestOf(names, command);
  return closest && `Did you mean \`fleet ${closest}\`?`;
}

function wrongChoice(message: string, args: string[]): FleetError {
  const [, name, given = "", list = ""] = /Argument: (.*?), Given: "(.*?)".*, Choices: (.*)/.exec(message) ?? [];
  const choices: string[] = list.match(/[\w-]+/g) ?? [];
  if (choices.length === 0) return wrongUsage(message);
  const taker = args.some((word) => word.split("=")[0] === `--${name}`) ? `--${name}` : `\`fleet ${args[0]}\``;
  const closest = closestOf(choices, given);
  return wrongUsage(`${taker} takes ${anyOf(choices)}, not "${given}".`, closest && `Did you mean \`${closest}\`?`);
}

/** Turns a complaint of yargs into a cause and a remedy. `help` is that of the command. */
export async function usageError(message: string, args: string[], help: string): Promise<FleetError> {
  if (message.startsWith("Invalid values")) return wrongChoice(message, args);
  if (message.startsWith("Not enough non-option"))
    return wrongUsage(`An argument is missing. It takes \`${usageIn(help)}\`.`);
  return wrongUsage(message, message.startsWith("Unknown") ? await suggestionFor(args, help) : undefined);
}
