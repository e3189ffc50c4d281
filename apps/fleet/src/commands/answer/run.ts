import { answerRequest, connectToObserver, findRequest } from "@fleet/observer-core/client";
import { savedIn } from "@fleet/presentation";
import { type Answer, FleetError, oneLine, printable } from "@fleet/protocol";
import { type OpenRequest, revealHidden } from "@fleet/protocol/internal";
import { canAsk, confirm } from "../../shared/confirm.js";
import { paths } from "../../shared/context.js";
import { checkEnabled } from "../../shared/control.js";

/** Shows what `--always` would save. At a terminal it then asks. */
export async function agreedRule({ always, refusal }: OpenRequest, isAgreed = false): Promise<string> {
  if (!always)
    throw new FleetError(refusal ?? "This request offers no rule to save.", {
      hint: "Allow it once, without --always.",
      exitCode: 2,
    });
  console.error(printable(revealHidden(`The rule:\n${always.rule.replace(/^/gm, "  ")}\n${savedIn(always)}`)));
  if (isAgreed || !canAsk() || (await confirm("Allow it, and save the rule?"))) return always.rule;
  throw new FleetError("Nothing was sent or saved.");
}

export async function sendAnswer(
  id: string,
  answerFor: (request: OpenRequest) => Answer | Promise<Answer>,
): Promise<void> {
  checkEnabled();
  const connection = await connectToObserver(paths);
  if (!connection)
    throw new FleetError("No observer runs, so no request can be answered.", {
      hint: "Run `fleet observer start`.",
      exitCode: 3,
    });
  try {
    const found = await findRequest(connection, id);
    const mode = await answerRequest(connection, found, await answerFor(found.request));
    // A selector doesn't say which request that was.
    if (found.request.id !== id) console.error(oneLine(found.request.summary));
    console.error(mode ? printable(`Sent. It goes on in mode ${mode.id}: ${mode.label}.`) : "Sent.");
  } finally {
    connection.close();
  }
}
