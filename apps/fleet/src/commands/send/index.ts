import type { Command } from "../../shared/command.js";
import { allWords, withFreeWords, withSelector, wrongUsage } from "../../shared/options.js";

export const send: Command = (parser) =>
  parser.command(
    "send <session> [text]",
    "Send a session a prompt",
    (command) =>
      withFreeWords(withSelector(command))
        .positional("text", {
          type: "string",
          describe: "The prompt, or - for stdin. Put -- before one that starts with a dash",
        })
        // Without this, yargs drops a lone dash.
        .nargs("text", 1)
        .option("queue", { type: "boolean", describe: "If it is at work, send it when the turn is over" })
        .option("steer", {
          type: "boolean",
          conflicts: "queue",
          describe: "If it is at work, send it into the running turn",
        })
        .option("at-reset", {
          type: "boolean",
          conflicts: ["queue", "steer"],
          describe: "If it has failed on a rate limit, send it when that resets",
        })
        .option("wait", { type: "boolean", describe: "Wait for the turn to end, and print its answer" })
        .option("yes", { type: "boolean", alias: "y", describe: "Run a slash command without asking" }),
    async (argv) => {
      const words = allWords(argv.text === undefined ? [] : [argv.text], argv);
      if (words.length === 0) throw wrongUsage("Give the prompt after the session, or - to read it from stdin.");
      await (await import("./run.js")).sendReply(argv.session, argv.text === "-" ? process.stdin : words.join(" "), {
        when: argv.atReset ? "reset" : argv.queue ? "queue" : argv.steer ? "steer" : "now",
        waits: argv.wait,
        isConfirmed: argv.yes,
      });
    },
  );
