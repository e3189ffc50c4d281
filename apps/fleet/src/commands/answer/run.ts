import { answerRequest, connectToObserver, findRequest, selectSession, sendPrompt } from "@fleet/observer-core/client";
import { type Answer, ConfigFile, FleetError, printable, type Question } from "@fleet/protocol";
import { readUserFile } from "@fleet/system";
import { paths } from "../../shared/context.js";
import { connectOrStart } from "../../shared/observer.js";

/** The observer checks this too. Checking here lets the refusal come before any other error. */
function checkEnabled(): void {
  if (readUserFile(paths.config, ConfigFile).control.enabled) return;
  throw new FleetError("Commands may not act on a session yet, since an agent with a shell could run them too.", {
    hint: "Run `fleet config set control.enabled true`. The dashboard's keys always work.",
  });
}

export async function sendAnswer(id: string, answerFor: (questions: Question[]) => Answer): Promise<void> {
  checkEnabled();
  const connection = await connectToObserver(paths);
  if (!connection)
    throw new FleetError("No observer runs, so no request can be answered.", {
      hint: "Run `fleet observer start`.",
      exitCode: 3,
    });
  try {
    const found = await findRequest(connection, id);
    const mode = await answerRequest(connection, found, answerFor(found.request.detail?.questions ?? []));
    console.error(mode ? printable(`Sent. It goes on in mode ${mode.id}: ${mode.label}.`) : "Sent.");
  } finally {
    connection.close();
  }
}

export async function sendReply(selector: string, text: string): Promise<void> {
  checkEnabled();
  const connection = await connectOrStart();
  try {
    const { id, name } = selectSession(await connection.call("list", {}), selector);
    await sendPrompt(connection, id, text);
    console.error(`${name} has started on it.`);
  } finally {
    connection.close();
  }
}
