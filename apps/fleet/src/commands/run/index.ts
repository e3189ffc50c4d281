import type { Argv } from "yargs";
import type { Command } from "../../shared/command.js";
import { last } from "../../shared/options.js";
import type { RunFlags } from "../../shared/run-flags.js";

const text = { type: "string", coerce: last<string> } as const;

export const withRunFlags = <T>(command: Argv<T>): Argv<T & Omit<RunFlags, "profile">> =>
  command
    .parserConfiguration({ "populate--": true })
    .option("model", { ...text, requiresArg: true, describe: "The profile to launch" })
    .option("cwd", { ...text, requiresArg: true, describe: "The folder to start in" })
    .option("proxy", { ...text, describe: "Go through this proxy, or with no address the profile's" })
    .option("yolo", { type: "boolean", describe: "Turn the agent's permission prompts off" })
    .option("dry-run", { type: "boolean", describe: "Show the launch, with secrets masked, and start nothing" });

export async function launchProfile(flags: RunFlags): Promise<void> {
  // The parser would turn 1.10 into 1.1, so the agent's arguments are taken from before it.
  const end = process.argv.indexOf("--");
  const { runProfile } = await import("./run.js");
  await runProfile(flags, end < 0 ? [] : process.argv.slice(end + 1));
}

export const run: Command = (parser) =>
  parser.command(
    "run [profile]",
    "Run an agent or profile here; what follows -- goes to it",
    (command) =>
      withRunFlags(command).positional("profile", {
        type: "string",
        describe: "A profile or an agent. Without it, a picker",
      }),
    (flags) => launchProfile(flags),
  );
