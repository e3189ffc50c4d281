import type { Command } from "../../shared/command.js";
import { withSelector } from "../../shared/options.js";
import { NEW_OPTIONS, RESUME_OPTIONS } from "./options.js";

// These two give the help and the completions. `entries/start.ts` reads their words, as yargs would alter a prompt.
const run = async (): Promise<void> => (await import("./words.js")).startFromWords(process.argv.slice(2));

export const newTask: Command = (parser) =>
  parser.command(
    "new [agent] [prompt]",
    "Start a task in a new tab; what follows -- goes to the agent",
    (command) =>
      command
        .positional("agent", { type: "string", describe: "An agent or a profile. Without it, the last one" })
        .positional("prompt", { type: "string", describe: "The first prompt, in quotes" })
        .options(NEW_OPTIONS),
    run,
  );

export const resume: Command = (parser) =>
  parser.command(
    "resume <session>",
    "Open a session that has ended, or go to it if it is alive",
    (command) => withSelector(command).options(RESUME_OPTIONS),
    run,
  );

export const restore: Command = (parser) =>
  parser.command(
    "restore",
    "Bring back the sessions lost with the machine or with tmux",
    (command) =>
      command
        .option("dry-run", { type: "boolean", describe: "Only list them" })
        .option("yes", { type: "boolean", alias: "y", describe: "Don't ask" }),
    async (flags) => (await import("./restore.js")).restoreSessions(flags),
  );
