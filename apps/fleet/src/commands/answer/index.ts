import type { Argv } from "yargs";
import type { Command } from "../../shared/command.js";
import { allWords, withFreeWords, wrongUsage } from "../../shared/options.js";

const load = () => import("./run.js");
const withRequest = (command: Argv) =>
  command.positional("request", {
    type: "string",
    demandOption: true,
    describe: "Its id, from `fleet show` or `fleet ls --json`, or a session that has one open request",
  });

export const allow: Command = (parser) =>
  parser.command(
    "allow <request>",
    "Allow a request, or approve a plan",
    (command) =>
      withRequest(command)
        .option("mode", {
          type: "string",
          requiresArg: true,
          describe: "For a plan: the permission mode that follows. `fleet show` lists them",
        })
        .option("always", {
          type: "boolean",
          conflicts: "mode",
          describe: "Also save the rule that keeps the agent from asking again",
        })
        .option("yes", { type: "boolean", alias: "y", describe: "With --always: save it without asking" }),
    async ({ request, mode, always, yes }) => {
      const { sendAnswer, agreedRule } = await load();
      await sendAnswer(request, async (open) => ({
        type: "allow",
        mode,
        always: always ? await agreedRule(open, yes) : undefined,
      }));
    },
  );

export const deny: Command = (parser) =>
  parser.command(
    "deny <request>",
    "Deny a request, or send a plan back",
    (command) =>
      withFreeWords(withRequest(command)).option("message", {
        alias: "m",
        type: "string",
        requiresArg: true,
        describe: "A note for the agent",
      }),
    async ({ request, message }) => (await load()).sendAnswer(request, () => ({ type: "deny", note: message })),
  );

export const answer: Command = (parser) =>
  parser.command(
    "answer <request> [text..]",
    "Answer a question",
    (command) =>
      withFreeWords(withRequest(command)).positional("text", {
        type: "string",
        array: true,
        describe: "An option's label or your own words: one for each question, or several for a single multiple choice",
      }),
    async (argv) => {
      const text = allWords(argv.text ?? [], argv);
      if (text.length === 0) throw wrongUsage("Give the answer after the request.");
      await (await load()).sendAnswer(argv.request, ({ detail }) => ({
        type: "choose",
        answers: detail?.questions?.length === 1 ? [text] : text.map((words) => [words]),
      }));
    },
  );
