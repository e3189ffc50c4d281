import { FleetError } from "@fleet/protocol";
import { closestOf } from "../../shared/closest.js";
import { wrongUsage } from "../../shared/options.js";
import { JOBS } from "../index.js";
import { entriesOf } from "./overview.js";

const PASS_WORDS_ON = ["exec", "run", "lb"];

const refusal = (message: string, hint: string | undefined): FleetError =>
  hint ? new FleetError(message, { hint, exitCode: 2 }) : wrongUsage(message);

/** What the user may have meant by words that were refused. */
async function suggestionFor([command = "", ...rest]: string[], usage: string): Promise<string | undefined> {
  const names = (await entriesOf(JOBS.flatMap(({ commands }) => commands))).map(({ name }) => name).filter(Boolean);
  if (PASS_WORDS_ON.includes(command) && !rest.includes("--"))
    return `Put -- before the words that are meant for the ${command === "exec" ? "command: `fleet exec -- make test`" : `agent: \`fleet ${command} NAME -- -p "Hello"\``}.`;
  if (command.startsWith("-")) return undefined;
  if (names.includes(command))
    return /[>\]]$/.test(usage) && !rest.some((word) => word.startsWith("-"))
      ? `It takes \`${usage}\`. Put words that belong together in quotes.`
      : undefined;
  const closest = closestOf(names, command);
  return closest && `Did you mean \`fleet ${closest}\`?`;
}

function wrongChoice(message: string, args: string[]): FleetError {
  const [, name, given = "", list = ""] = /Argument: (.*?), Given: "(.*?)".*, Choices: (.*)/.exec(message) ?? [];
  const choices: string[] = list.match(/[\w-]+/g) ?? [];
  if (choices.length === 0) return wrongUsage(message);
  const taker = args.some((word) => word.split("=")[0] === `--${name}`) ? `--${name}` : `fleet ${args[0]}`;
  const closest = closestOf(choices, given);
  const all = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(choices);
  return refusal(`${taker} takes ${all}, not "${given}".`, closest && `Did you mean \`${closest}\`?`);
}

/** Turns a complaint of yargs into a cause and a remedy. `help` is that of the command, and starts with its usage. */
export async function usageError(message: string, args: string[], help: string): Promise<FleetError> {
  const [usage = ""] = help.split("\n");
  if (message.startsWith("Invalid values")) return wrongChoice(message, args);
  if (message.startsWith("Not enough non-option")) return wrongUsage(`An argument is missing. It takes \`${usage}\`.`);
  return refusal(message, message.startsWith("Unknown") ? await suggestionFor(args, usage) : undefined);
}
