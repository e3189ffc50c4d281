import { type Connection, selectSession } from "@fleet/observer-core/client";
import { ConfigFile, FleetError, type Session } from "@fleet/protocol";
import { readUserFile } from "@fleet/system";
import { paths } from "./context.js";
import { connectOrStart } from "./observer.js";

export const isEnabled = (): boolean => readUserFile(paths.config, ConfigFile).control.enabled;

/** The observer checks this too. Checking here lets the refusal come before any other error. */
export function checkEnabled(): void {
  if (isEnabled()) return;
  throw new FleetError("Commands may not act on a session yet, since an agent with a shell could run them too.", {
    hint: "Run `fleet config set control.enabled true`. The dashboard's keys always work.",
  });
}

/** Starts the observer if none runs. */
export async function withObserver<T>(use: (connection: Connection) => Promise<T>): Promise<T> {
  const connection = await connectOrStart();
  return use(connection).finally(connection.close);
}

/** Runs `act` on the session that a selector means, through the observer. */
export function actOn<T>(selector: string, act: (connection: Connection, session: Session) => Promise<T>): Promise<T> {
  checkEnabled();
  return withObserver(async (connection) =>
    act(connection, selectSession(await connection.call("list", {}), selector)),
  );
}
