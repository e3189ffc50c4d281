import { FleetError, printable } from "@fleet/protocol";
import { commandSign, isSlashCommand, visiblePart } from "@fleet/protocol/internal";

const usage = (message: string, hint: string): FleetError => new FleetError(message, { hint, exitCode: 2 });

export const takenAsCommand = (start: string): FleetError =>
  usage(
    `The agent would take \`${start}\` as a command, and fleet sends only prompts.`,
    "Put a word before it, or type it in its terminal.",
  );

/** The text as it is sent. Throws for one that is empty, or that is a command and was not confirmed as one. */
export function promptText(given: string, isCommand: boolean): string {
  const text = printable(given.replace(/\r\n?/g, "\n")).trim();
  if (visiblePart(text) === "") throw usage("The reply is empty.", "Give it some text.");
  if (isCommand && !isSlashCommand(text)) throw usage("That is no slash command.", "Send it as a prompt.");
  const start = commandSign(text);
  if (start !== undefined && !isCommand) throw takenAsCommand(start);
  return text;
}
