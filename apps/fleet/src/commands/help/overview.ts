import yargs from "yargs";
import type { Command } from "../../shared/command.js";
import { JOBS } from "../index.js";

/** yargs tells which commands it has only in its help. */
export async function entriesOf(commands: readonly Command[]): Promise<{ name: string; description: string }[]> {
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
