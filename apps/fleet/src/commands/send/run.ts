import type { Readable } from "node:stream";
import { text as readAll } from "node:stream/consumers";
import { sendPrompt, waitForState, withSession } from "@fleet/observer-core/client";
import { FleetError, oneLine } from "@fleet/protocol";
import { sources } from "../../shared/context.js";
import { actOn } from "../../shared/control.js";
import { printLastAnswer } from "../last/print.js";

async function printAnswer(id: string, name: string): Promise<void> {
  await waitForState(sources, id, ["idle", "failed"]);
  await withSession(sources, id, (reader) => {
    const { reason, activity } = reader.session;
    if (reason === "interrupted") throw new FleetError(`The turn of ${name} was interrupted.`);
    if (reader.session.state === "failed")
      throw new FleetError(`The turn of ${name} failed: ${oneLine(activity ?? reason ?? "")}`);
    return printLastAnswer(reader);
  });
}

export async function sendReply(selector: string, prompt: string | Readable, waits = false): Promise<void> {
  const text = typeof prompt === "string" ? prompt : await readAll(prompt);
  const { id, name } = await actOn(selector, (connection, session) =>
    sendPrompt(connection, session.id, text).then(() => session),
  );
  console.error(`${name} has started on it.`);
  // The turn has begun, so if the session rests already, the turn is over.
  if (waits) await printAnswer(id, name);
}
