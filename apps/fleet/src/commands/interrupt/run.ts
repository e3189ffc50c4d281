import { interruptWords } from "@fleet/presentation";
import { ACT_DEADLINE_MS } from "@fleet/protocol/internal";
import { actOn } from "../../shared/control.js";

export const interruptSession = (selector: string): Promise<void> =>
  actOn(selector, async (connection, session) => {
    const { note } = await connection.call("interrupt", { session: session.id, from: "command" }, ACT_DEADLINE_MS);
    console.error(interruptWords(session, note));
  });
