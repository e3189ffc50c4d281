import { homedir } from "node:os";
import type { Connection } from "@fleet/observer-core/client";

/** Shows the demo's folders as if they were in the user's home, so that the screens write them with `~`. */
export function atHome(connection: Connection, demoHome: string): Connection {
  const moved = <T>(message: T): T =>
    JSON.parse(JSON.stringify(message ?? null), (_, value: unknown) =>
      typeof value === "string" ? value.replaceAll(demoHome, homedir) : value,
    );
  return {
    ...connection,
    call: (method, params, deadline) => connection.call(method, params, deadline).then(moved),
    subscribe: (topics, onUpdate) => connection.subscribe(topics, (update) => onUpdate(moved(update))),
  };
}
