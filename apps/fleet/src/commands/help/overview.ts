import yargs from "yargs";
import { closestOf } from "../../shared/closest.js";
import type { Command } from "../../shared/command.js";
import { JOBS } from "../index.js";

/** yargs tells which commands it has only in its help. */
async function entriesOf(commands: readonly Command[]): Promise<{ name: string; description: string }[]> {
  const parser = yargs([]).scriptName("fleet").locale("en").wrap(null);
  for (const register of commands) register(parser);
  const lines = (await parser.getHelp()).matchAll(/^ {2}fleet( [a-z]+)?.*? {2,}(.+?)( +\[(default|aliases.*)\])?$/gm);
  return [...lines].map(([, name = "", description = ""]) => ({ name: name.trim(), description }));
}

export async function printOverview(): Promise<void> {
  const lines = ["See which of your coding agents needs you, and for what."];
  for (const { title, example, commands } of JOBS) {
    lines.push("", `${title}:  ${example}`);
    for (const { name, description } of await entriesOf(commands))
      lines.push(`  fleet ${name.padEnd(11)} ${description}`);
  }
  console.log(
    [...lines, "", "`fleet COMMAND --help` lists its options. `fleet --version` prints the version."].join("\n"),
  );
}

const PASS_WORDS_ON = ["exec", "run", "lb"];

/** What the user may have meant by words that were refused. */
export async function suggestionFor([command = "", ...rest]: string[]): Promise<string | undefined> {
  const names = (await entriesOf(JOBS.flatMap(({ commands }) => commands))).map(({ name }) => name).filter(Boolean);
  if (PASS_WORDS_ON.includes(command) && !rest.includes("--"))
    return `Put -- before the words that are meant for the ${command === "exec" ? "command: `fleet exec -- make test`" : `agent: \`fleet ${command} NAME -- -p "Hello"\``}.`;
  if (names.includes(command) || command.startsWith("-")) return undefined;
  const closest = closestOf(names, command);
  return closest && `Did you mean \`fleet ${closest}\`?`;
}

/** The choice that was meant, from yargs's words on a value that is none of them. */
export function choiceFor(message: string): string | undefined {
  const [, given, choices = ""] = /Given: "(.*?)".*, Choices: (.*)/.exec(message) ?? [];
  const closest = given && closestOf(choices.match(/[\w-]+/g) ?? [], given);
  return closest && `Did you mean \`${closest}\`?`;
}
