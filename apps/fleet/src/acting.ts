import { readUserFile } from "@fleet/hook-client/internal";
import { type Connection, connectToObserver } from "@fleet/observer-core/client";
import { type Answer, ConfigFile, FleetError, printable, type Question } from "@fleet/protocol";
import { checkMode, type OpenRequest } from "@fleet/protocol/internal";
import { paths } from "./context.js";
import { connectOrStart } from "./running-observer.js";
import { selectSession } from "./select.js";

const ACT_DEADLINE_MS = 20_000;

/** The observer checks this too. Checking here lets the refusal come before any other error. */
function checkEnabled(): void {
  if (readUserFile(paths.config, ConfigFile).control.enabled) return;
  throw new FleetError("Commands may not act on a session yet, since an agent with a shell could run them too.", {
    hint: "Run `fleet config set control.enabled true`. The dashboard's keys always work.",
  });
}

async function findRequest(connection: Connection, id: string): Promise<{ session: string; open?: OpenRequest }> {
  const sessions = (await connection.call("list", {})).filter(({ requests }) =>
    requests.some((request) => request.id === id),
  );
  const [session] = sessions;
  if (!session)
    throw new FleetError(`No request ${id} is open.`, {
      hint: "`fleet show SESSION` has a session's requests.",
      exitCode: 3,
    });
  if (sessions.length > 1)
    throw new FleetError(`Several sessions claim the request ${id}.`, { hint: "Answer it in the dashboard." });
  const { requests } = await connection.call("show", { session: session.id });
  return { session: session.id, open: requests.find((request) => request.id === id) };
}

export async function answerRequest(request: string, answerFor: (questions: Question[]) => Answer): Promise<void> {
  checkEnabled();
  const connection = await connectToObserver(paths);
  if (!connection)
    throw new FleetError("No observer runs, so no request can be answered.", {
      hint: "Run `fleet observer start`.",
      exitCode: 3,
    });
  try {
    const { session, open } = await findRequest(connection, request);
    const answer = answerFor(open?.detail?.questions ?? []);
    if (answer.type === "allow" && open?.answerable) checkMode(answer.mode, open.modes);
    await connection.call("answer", { session, request, answer, from: "command" }, ACT_DEADLINE_MS);
    const mode = answer.type === "allow" && open?.modes?.find(({ id }) => id === (answer.mode ?? id));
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
    await connection.call("send", { session: id, text, from: "command" }, ACT_DEADLINE_MS);
    console.error(`${name} has started on it.`);
  } finally {
    connection.close();
  }
}
