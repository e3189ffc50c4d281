import type { Readable } from "node:stream";
import { text as readAll } from "node:stream/consumers";
import { waitForAnswer } from "@fleet/observer-core/client";
import { commandQuestion, receiptWords } from "@fleet/presentation";
import { FleetError, type PromptTiming, type Session } from "@fleet/protocol";
import { ACT_DEADLINE_MS, isSlashCommand } from "@fleet/protocol/internal";
import { canAsk, confirm } from "../../shared/confirm.js";
import { sources } from "../../shared/context.js";
import { actOn } from "../../shared/control.js";
import { printAnswer } from "../last/print.js";

interface SendOptions {
  when: PromptTiming;
  waits?: boolean;
  isConfirmed?: boolean;
}

async function confirmCommand({ name }: Session, text: string): Promise<void> {
  if (canAsk() && (await confirm(commandQuestion(name, text)))) return;
  throw new FleetError(`${name} would take that as a command, so nothing was sent.`, {
    hint: "Add --yes to run it, or put a word before it.",
    exitCode: 2,
  });
}

export async function sendReply(selector: string, prompt: string | Readable, options: SendOptions): Promise<void> {
  const { when, waits, isConfirmed } = options;
  const text = typeof prompt === "string" ? prompt : await readAll(prompt);
  const receipt = await actOn(selector, async (connection, session) => {
    const isCommand = isSlashCommand(text) && (isConfirmed || session.actions?.includes("command"));
    if (isCommand && !isConfirmed) await confirmCommand(session, text);
    const call = { session: session.id, text, when, isCommand, from: "command" } as const;
    const given = await connection.call("prompt", call, ACT_DEADLINE_MS);
    console.error(receiptWords(session.name, given));
    return given;
  });
  if (!waits || receipt.status === "ran") return;
  const sayHeld = (why: string): void => console.error(`${why} The queue waits for \`fleet queue --resume\`.`);
  printAnswer(await waitForAnswer(sources, receipt, sayHeld));
}
