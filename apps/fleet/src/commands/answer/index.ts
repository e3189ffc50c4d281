import type { Argv } from "yargs";
import type { Command } from "../../shared/command.js";
import { withSelector } from "../../shared/options.js";

const load = () => import("./run.js");
const withRequest = (command: Argv) =>
  command.positional("request", {
    type: "string",
    demandOption: true,
    describe: "Its id, from `fleet show` or `fleet ls --json`",
  });

export const allow: Command = (parser) =>
  parser.command(
    "allow <request>",
    "Allow a request once, or approve a plan",
    (command) =>
      withRequest(command).option("mode", {
        type: "string",
        requiresArg: true,
        describe: "For a plan: the permission mode that follows. `fleet show` lists them",
      }),
    async ({ request, mode }) => (await load()).sendAnswer(request, () => ({ type: "allow", mode })),
  );

export const deny: Command = (parser) =>
  parser.command(
    "deny <request>",
    "Deny a request, or send a plan back",
    (command) =>
      withRequest(command).option("message", {
        alias: "m",
        type: "string",
        requiresArg: true,
        describe: "A note for the agent",
      }),
    async ({ request, message }) => (await load()).sendAnswer(request, () => ({ type: "deny", note: message })),
  );

export const answer: Command = (parser) =>
  parser.command(
    "answer <request> <text..>",
    "Answer a question",
    (command) =>
      withRequest(command).positional("text", {
        type: "string",
        array: true,
        demandOption: true,
        describe: "An option's label or your own words: one for each question, or several for a single multiple choice",
      }),
    async ({ request, text }) =>
      (await load()).sendAnswer(request, (questions) => ({
        type: "choose",
        answers: questions.length === 1 ? [text] : text.map((words) => [words]),
      })),
  );

export const send: Command = (parser) =>
  parser.command(
    "send <session> <text>",
    "Send a prompt to an idle session in tmux",
    (command) => withSelector(command).positional("text", { type: "string", demandOption: true }),
    async ({ session, text }) => (await load()).sendReply(session, text),
  );
