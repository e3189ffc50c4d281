import { actOn } from "../../shared/control.js";

export const stopSession = (selector: string): Promise<void> =>
  actOn(selector, async (connection, { id, name }) => {
    await connection.call("stop", { session: id, from: "command" });
    console.error(`${name} has quit.`);
  });
