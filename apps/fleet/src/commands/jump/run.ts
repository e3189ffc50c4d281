import {
  type Connection,
  type HandOver,
  type Jump,
  jumpTo,
  jumpToNext,
  selectSession,
} from "@fleet/observer-core/client";
import { FleetError } from "@fleet/protocol";
import { findCaller } from "@fleet/terminals/internal";
import { connectOrStart } from "../../shared/observer.js";

export async function jumpFromHere(selector: string | undefined): Promise<void> {
  const caller = await findCaller();
  const connection = await connectOrStart();
  try {
    const { reached, message } =
      selector === undefined
        ? await jumpToNext(connection, caller.isAt)
        : await jumpTo(connection, selectSession(await connection.call("list", {}), selector).id);
    if (reached !== "pane") await caller.tell?.(message);
    // tmux answers a key binding that fails by covering the pane with its exit code.
    if (caller.tell && !process.stderr.isTTY) return;
    if (reached === "nowhere") throw new FleetError(message);
    console.error(message);
  } finally {
    connection.close();
  }
}

/** A dashboard in a tmux popup would cover the pane, so it quits after a jump. */
export async function jumpFromDashboard(
  connection: Connection,
  sessionId: string,
  handOver: HandOver,
): Promise<Jump & { quit: boolean }> {
  const isInPopup = (await findCaller()).tell !== undefined;
  const jump = await jumpTo(connection, sessionId, handOver);
  return { ...jump, quit: isInPopup && jump.reached !== "nowhere" };
}
