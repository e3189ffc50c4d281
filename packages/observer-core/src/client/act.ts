// Acting for a script. The observer refuses it until the user has set `control.enabled`.

import { type Answer, FleetError, type Mode, oneLine, type Session, type SessionDetail } from "@fleet/protocol";
import { ACT_DEADLINE_MS, checkMode } from "@fleet/protocol/internal";
import { matchSession, workingFolder } from "../store/select.js";
import type { Connection } from "./connection.js";

const LIST_REQUESTS = "`fleet show SESSION` has a session's requests.";

export interface FoundRequest {
  /** The session's id. */
  session: string;
  request: SessionDetail["requests"][number];
}

/** The id of the one request that a session has open. */
function onlyRequestOf({ name, requests }: Session): string {
  const [first, ...others] = requests.filter(({ sent }) => sent === null);
  if (!first) throw new FleetError(`${name} has no open request.`, { hint: LIST_REQUESTS, exitCode: 3 });
  if (others.length === 0) return first.id;
  const list = [first, ...others].map(({ id, summary }) => `\n  ${oneLine(id)}  ${oneLine(summary)}`).join("");
  throw new FleetError(`${name} has several open requests:${list}`, { hint: "Use one of these ids.", exitCode: 2 });
}

/** The open request with this id, or the only one of the session that it selects, in full. */
export async function findRequest(connection: Connection, idOrSelector: string): Promise<FoundRequest> {
  const sessions = await connection.call("list", {});
  const [owner, ...others] = sessions.filter(({ requests }) => requests.some(({ id }) => id === idOrSelector));
  if (others.length > 0)
    throw new FleetError(`Several sessions claim the request ${idOrSelector}.`, {
      hint: "Answer it in the dashboard.",
    });
  const session = owner ?? matchSession(sessions, idOrSelector, workingFolder());
  const wanted = owner || !session ? idOrSelector : onlyRequestOf(session);
  const request =
    session && (await connection.call("show", { session: session.id })).requests.find(({ id }) => id === wanted);
  if (session && request) return { session: session.id, request };
  throw new FleetError(`No request ${wanted} is open.`, { hint: LIST_REQUESTS, exitCode: 3 });
}

/** Sends an answer. For an approved plan, it returns the mode that follows. */
export async function answerRequest(
  connection: Connection,
  { session, request }: FoundRequest,
  answer: Answer,
): Promise<Mode | undefined> {
  if (answer.type === "allow" && request.answerable) checkMode(answer.mode, request.modes);
  await connection.call("answer", { session, request: request.id, answer, from: "command" }, ACT_DEADLINE_MS);
  return answer.type === "allow" ? request.modes?.find(({ id }) => id === (answer.mode ?? id)) : undefined;
}

/** Gives a session its next prompt, and resolves once it has begun the turn. */
export async function sendPrompt(connection: Connection, session: string, text: string): Promise<void> {
  await connection.call("send", { session, text, from: "command" }, ACT_DEADLINE_MS);
}
