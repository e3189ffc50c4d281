import { answerRequest, connectToObserver, findRequest } from "@fleet/observer-core/client";
import { type Answer, FleetError, printable, type Question } from "@fleet/protocol";
import { paths } from "../../shared/context.js";
import { checkEnabled } from "../../shared/control.js";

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
